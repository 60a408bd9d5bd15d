import { ts } from '@ts-morph/common';
import { run } from '../languages/shell.ts';

/** A function or a type, as a tool other than docwren finds it. */
export interface Declaration {
  path: string;
  name: string;
  line: number;
}

interface Tagger {
  language: string;
  /** The kinds of tag for functions, methods and types. */
  kinds: string;
  /** Tells what Ctags wrongly takes for a function or a type, from the text alone. */
  isMistake?(declaration: Declaration, lines: string[]): boolean;
}

/** A macro's call in C, or an enum's constant in Java. */
const isInCapitals = ({ name }: Declaration) => /^[A-Z_][A-Z\d_]+$|^[A-Z]{2,}_\w+$/.test(name);

const TAGGERS: Record<string, Tagger> = {
  c: { language: 'C', kinds: 'fgpstu', isMistake: isInCapitals },
  cpp: {
    language: 'C++',
    kinds: 'cfgpstu',
    // Or an assertion, an explicit instantiation, a deduction guide, or a variable with a literal for its initializer.
    isMistake: (one, lines) =>
      isInCapitals(one) ||
      /^\s*(?:static_assert|template +[^<\s])|^\s*(\w+)\(.*\) -> \1<|\w\((?:true|false|nullptr|\d+|".*)\);/.test(
        lines[one.line - 1] ?? '',
      ),
  },
  csharp: {
    language: 'C#',
    kinds: 'cgims',
    // A constraint, or a statement outside any class.
    isMistake: ({ line }, lines) => /^\s*where /.test(lines[line - 1] ?? '') || !standsInType(line, lines, true),
  },
  java: { language: 'Java', kinds: 'acgim', isMistake: isInCapitals },
  kotlin: {
    language: 'Kotlin',
    kinds: 'cimoT',
    // A lambda or its parameter, a companion, or a member of an anonymous object.
    isMistake: ({ name, line }, lines) =>
      !/\b(?:fun|class|interface|typealias|(?<!companion )object)\b/.test(lines[line - 1] ?? '') ||
      /^(?:<lambda>|_)$/.test(name) ||
      !standsInType(line, lines, false),
  },
  rust: { language: 'Rust', kinds: 'fgiPst' },
};

const NAMED_TYPE =
  /\b(?:(?:class|interface|struct|record|enum|namespace|object) +[\w`]|companion object|extension[(<])/;

/** Whether every line that the layout puts a line inside of declares a named type. `needsOne` is for functions. */
function standsInType(line: number, lines: string[], needsOne: boolean): boolean {
  const own = lines[line - 1] ?? '';
  let indent = own.search(/\S/);
  if (indent === 0) return !needsOne || NAMED_TYPE.test(own);
  for (let at = line - 2; at >= 0 && indent > 0; at--) {
    const text = lines[at] ?? '';
    const level = text.search(/\S/);
    if (level < 0 || level >= indent || /^\s*(?:[)>{*#]|\/[/*]|constructor\b|\w+ constructor\b)/.test(text)) continue;
    if (!NAMED_TYPE.test(text)) return false;
    indent = level;
  }
  return true;
}

/** The declarations in some files under `root`, all of one language, given each one's text by its path. */
export async function declarationsIn(
  root: string,
  texts: Map<string, string>,
  language: string,
): Promise<Declaration[]> {
  return language === 'typescript' ? byCompiler(texts) : byCtags(root, texts, language);
}

async function byCtags(root: string, texts: Map<string, string>, id: string): Promise<Declaration[]> {
  const { language, kinds, isMistake } = TAGGERS[id] ?? {};
  if (!language) throw new Error(`No witness for ${id}`);
  const options = [
    `--language-force=${language}`,
    `--kinds-${language}=${kinds}`,
    '--extras=-{anonymous}',
    '--sort=no',
  ];
  const input = [...texts.keys()].join('\n');
  const output = await run('ctags', [...options, '-x', '--_xformat=%F\t%n\t%N', '-L', '-'], { cwd: root, input });
  const lines = new Map(Array.from(texts, ([path, text]) => [path, text.split('\n')]));
  return output.split('\n').flatMap((row) => {
    const [path = '', line, name = ''] = row.split('\t');
    const declaration = { path, name, line: Number(line) };
    return name && !isMistake?.(declaration, lines.get(path) ?? []) ? declaration : [];
  });
}

function byCompiler(texts: Map<string, string>): Declaration[] {
  const declarations: Declaration[] = [];
  for (const [path, text] of texts) {
    const file = ts.createSourceFile(path, text, ts.ScriptTarget.Latest);
    const visit = (node: ts.Node): void => {
      const name = isSymbol(node) ? ts.getNameOfDeclaration(node) : undefined;
      if (name && ts.isIdentifier(name))
        declarations.push({
          path,
          name: name.text,
          line: file.getLineAndCharacterOfPosition(name.getStart(file)).line + 1,
        });
      if (holdsSymbols(node)) ts.forEachChild(node, visit);
    };
    visit(file);
  }
  return declarations;
}

function isSymbol(node: ts.Node): node is ts.Declaration {
  if (ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node))
    return node.initializer !== undefined && ts.isFunctionLike(node.initializer);
  const isType = ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node) || ts.isEnumDeclaration(node);
  return isType || ts.isClassDeclaration(node) || ts.isFunctionLike(node);
}

function holdsSymbols(node: ts.Node): boolean {
  const holders = [
    ts.isSourceFile,
    ts.isModuleDeclaration,
    ts.isModuleBlock,
    ts.isClassDeclaration,
    ts.isInterfaceDeclaration,
    ts.isVariableStatement,
    ts.isVariableDeclarationList,
  ];
  return holders.some((holds) => holds(node));
}
