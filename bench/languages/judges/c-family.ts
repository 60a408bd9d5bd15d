import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { attempt, run } from '../shell.ts';
import { digest, findings, helper, withScratch } from '../tools.ts';
import type { Exhibit, Judge, Project, Testimony } from '../types.ts';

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
ENABLE_PREPROCESSING = NO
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
      const { documented, errors } = await doxygen(exhibit);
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

function doxygen({ root, files }: Exhibit): Promise<Omit<Testimony, 'code'>> {
  return withScratch(async (output) => {
    const input = `${DOXYFILE}OUTPUT_DIRECTORY = "${output}"\nINPUT = ${files.map((path) => `"${path}"`).join(' ')}\n`;
    const { stderr } = await attempt('doxygen', ['-'], { cwd: root, input });
    return {
      errors: findings(stderr.replaceAll(`${root}/`, '').replace(/ line \d+/g, ''), /^(.+?):\d+: (.*)/),
      documented: JSON.parse(await run('python3', [helper('doxygen_witness.py'), join(output, 'xml')])),
    };
  });
}
