import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { attempt } from '../shell.ts';
import { digest, findings, withScratch } from '../tools.ts';
import type { Documented, Exhibit, Judge, Project, Testimony } from '../types.ts';

const DOXYFILE = `
QUIET = YES
GENERATE_HTML = NO
GENERATE_LATEX = NO
GENERATE_XML = YES
XML_PROGRAMLISTING = NO
HAVE_DOT = NO
EXTRACT_ALL = YES
EXTRACT_PRIVATE = YES
EXTRACT_STATIC = YES
INHERIT_DOCS = NO
WARN_IF_INCOMPLETE_DOC = NO
`;

/** C and C++ share their judges: Doxygen for the comments, GCC's preprocessor for the code. */
export function cFamilyJudge(language: 'c' | 'cpp', projects: Project[]): Judge {
  return {
    language,
    tools: "Doxygen, GCC's preprocessor",
    projects,
    hasMacros: true,
    async examine(exhibit) {
      const { documented, errors } = await doxygen(exhibit, language === 'cpp');
      const testimony: Testimony = { code: {}, errors, documented };
      for (const path of exhibit.files) {
        // Told that its input is preprocessed, GCC only removes comments, in every branch of every `#if`. It then
        // joins no continued lines, though a backslash that ends a comment does swallow code.
        const input = (await readFile(join(exhibit.root, path), 'utf8')).replace(/\\[ \t]*\r?\n/g, '');
        const options = ['-fpreprocessed', '-dD', '-E', '-P', '-Wcomment', '-x', language === 'c' ? 'c' : 'c++', '-'];
        const { stdout, stderr } = await attempt('gcc', options, { input });
        testimony.code[path] = digest(stdout.replace(/\s+/g, ' ').trim());
        errors.push(...findings(stderr, /^<stdin>:[\d:]+ ((?:warning|error).*)/).map((error) => `${path}: ${error}`));
      }
      return testimony;
    },
    sabotage: (text) => `${text}\n/** Adds.\n * @param imaginary Not there. */\nvoid added(int real);\n`,
  };
}

/** Preprocessing hides inactive branches, but without it Doxygen takes a macro in a class for a member. */
function doxygen({ root, files }: Exhibit, preprocess: boolean): Promise<Omit<Testimony, 'code'>> {
  return withScratch(async (output) => {
    const input = `${DOXYFILE}ENABLE_PREPROCESSING = ${preprocess ? 'YES' : 'NO'}\nOUTPUT_DIRECTORY = "${output}"\nINPUT = ${files.map((path) => `"${path}"`).join(' ')}\n`;
    const { stderr } = await attempt('doxygen', ['-'], { cwd: root, input });
    return {
      errors: findings(stderr.replaceAll(`${root}/`, '').replace(/ line \d+/g, ''), /^(.+?):\d+: (.*)/),
      documented: await readDocumented(join(output, 'xml')),
    };
  });
}

/** Reads the XML as text, because Doxygen's is not well formed when a comment's markup is not. */
async function readDocumented(folder: string): Promise<Documented[]> {
  // Doxygen lists a function under each file that declares it, and lends one comment to them all.
  const found = new Map<string, Documented>();
  for (const file of await readdir(folder)) {
    const xml = await readFile(join(folder, file), 'utf8');
    const member = /<memberdef .*?<\/memberdef>/gs;
    for (const definition of [...(xml.match(member) ?? []), xml.replace(member, '')]) {
      const own = definition.replace(/<enumvalue .*?<\/enumvalue>/gs, '');
      if (!/<(member|compound)def [^>]*kind="(function|class|struct|union|enum)"/.test(own)) continue;
      if (!/<(brief|detailed)description>\s*<(?!\/)/.test(own)) continue;
      const location = /<location [^>]*>/.exec(own)?.[0] ?? '';
      const attribute = (key: string) => new RegExp(` ${key}="([^"]*)"`).exec(location)?.[1];
      const place = { path: attribute('file') ?? '', line: Number(attribute('line')) };
      const body = { path: attribute('bodyfile') ?? place.path, line: Number(attribute('bodystart') ?? place.line) };
      const name = /<(?:compound)?name>([^<&]*)/.exec(own)?.[1]?.split('::').at(-1) ?? '';
      const key = `${body.path}:${body.line}`;
      found.set(key, { ...body, name, alsoAt: [...(found.get(key)?.alsoAt ?? []), place] });
    }
  }
  return [...found.values()];
}
