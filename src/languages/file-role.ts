import { matchesAny } from '../config/index.ts';
import type { Tree } from '../git/index.ts';
import { languageOf } from './registry.ts';

/** Why a source file is not the project's own, hand-written, shipped code. */
export type FileRole = 'generated' | 'vendored' | 'minified' | 'test';

const VENDORED = [
  'vendor/',
  'vendored/',
  '_vendor/',
  '_vendored/',
  'node_modules/',
  'third_party/',
  'third-party/',
  'thirdparty/',
];
const GENERATED = [
  '/dist/',
  'generated/',
  '__generated__/',
  '*.generated.*',
  '*_generated.*',
  '*.pb.*',
  '*_pb2.py',
  '*_pb2_grpc.py',
  '*.g.cs',
  '*.designer.cs',
];
const MINIFIED = ['*.min.*', '*-min.js'];
const TESTS = ['test/', 'tests/', '__tests__/', 'mocks/', '__mocks__/', 'testdata/', 'fixtures/', '__fixtures__/'];

const LINE_BREAK = /\r?\n|\r/;
const HEADER_LINES = 40;
const HEADER_LENGTH = 4000;
const COMMENT_LINE = /^\s*(?:\/\/|\/\*|\*|#|--|"""|''')/;
const GENERATED_NOTICE =
  /@generated\b|<auto-?generated|\bcode generated\b|\bdo not edit\b|\b(?:file|code|module|this) (?:is|was|has been) (?:\w+[ -]?)?generated\b/i;
/** These do not say what was generated. Below the imports, it is the declaration that follows. */
const BARE_NOTICE =
  /^\W*(?:auto-?|automatically |procedurally |machine[ -])generated\b|^\W*generated (?:by|from|with|automatically)\b/i;
const IMPORT = /^(?:use|using|import|from \S+ import|require|#include)\b/;
const MINIFIED_MEAN_LINE = 400;
const MINIFIED_MIN_LENGTH = 2000;

/** Each path's role, from its name and `.gitattributes`. `own` means that the attributes deny that it is generated. */
export async function rolesByPath(
  tree: Pick<Tree, 'attributes'>,
  paths: string[],
): Promise<Map<string, FileRole | 'own' | null>> {
  const attributes = await tree.attributes(paths, ['linguist-generated', 'linguist-vendored']);
  return new Map(
    paths.map((path) => {
      const said = attributes.get(path);
      const generated = asBoolean(said?.['linguist-generated']);
      const vendored = asBoolean(said?.['linguist-vendored']);
      const lowerCase = path.toLowerCase();
      if (vendored ?? matchesAny(lowerCase, VENDORED)) return [path, 'vendored'];
      if (generated ?? matchesAny(lowerCase, GENERATED)) return [path, 'generated'];
      if (generated !== false && matchesAny(lowerCase, MINIFIED)) return [path, 'minified'];
      if (matchesAny(lowerCase, TESTS) || matchesAny(path, languageOf(path)?.testPaths ?? [])) return [path, 'test'];
      return [path, generated === false ? 'own' : null];
    }),
  );
}

/** The role that a file's text gives away: a generator's notice at its top, or lines that no person wrote. */
export function roleByText(text: string): 'generated' | 'minified' | null {
  const lines = text.split(LINE_BREAK);
  if (text.length > MINIFIED_MIN_LENGTH && text.length / lines.length > MINIFIED_MEAN_LINE) return 'minified';
  // An indented comment speaks of the code around it, not of the file.
  const header = text.slice(0, HEADER_LENGTH).split(LINE_BREAK, HEADER_LINES);
  const firstImport = header.findIndex((line) => IMPORT.test(line));
  const isNotice = (line: string, at: number) =>
    !/^(?: {2}|\t)/.test(line) &&
    COMMENT_LINE.test(line) &&
    (GENERATED_NOTICE.test(line) || (BARE_NOTICE.test(line) && (firstImport < 0 || at < firstImport)));
  return header.some(isNotice) ? 'generated' : null;
}

function asBoolean(value: string | undefined): boolean | undefined {
  return value === undefined ? undefined : value !== 'unset' && value !== 'false';
}
