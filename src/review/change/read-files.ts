import { matchesAny, type Settings } from '../../config/index.ts';
import { decode, type Tree } from '../../git/index.ts';
import { roleByText, rolesByPath } from '../../languages/file-role.ts';
import {
  type Language,
  languageById,
  languageOf,
  MAX_FILE_LENGTH,
  type ParsedFile,
  type SourceParser,
} from '../../languages/index.ts';
import type { Workspace } from '../../memory/index.ts';
import type { Skipped } from '../report.ts';
import type { Target } from './target.ts';
import { unreadParts, unreadSidecars } from './unread.ts';

const BATCH = 32;
/** UTF-8 takes at most three bytes for a UTF-16 unit. */
const MAX_FILE_BYTES = 3 * MAX_FILE_LENGTH;

export interface SourceFile {
  path: string;
  language: Language;
  /** Without a byte order mark. */
  text: string;
  parsed: ParsedFile;
}

/** A file's two versions. A side is null where it does not exist, or the old one cannot be read. */
export interface FilePair {
  oldPath: string | null;
  before: SourceFile | null;
  after: SourceFile | null;
}

/** Parses the target's source files, and says why it passed over any, or any part of one. */
export async function readFiles(
  { parser, settings }: Pick<Workspace, 'parser' | 'settings'>,
  target: Target,
  options: { tests: boolean },
): Promise<{ pairs: FilePair[]; skipped: Skipped[] }> {
  const files = target.files
    .map((change) => ({ ...change, name: change.path ?? change.oldPath ?? '' }))
    .filter(({ name }) => languageOf(name));
  const roles = await rolesByPath(
    target.head,
    files.map(({ name }) => name),
  );

  const readPair = async ({ name, path, oldPath }: (typeof files)[number]): Promise<FilePair | Skipped> => {
    if (isExcluded(name, settings)) return { path: name, symbol: null, reason: 'excluded' };
    const role = roles.get(name);
    if (role && role !== 'own' && !(role === 'test' && options.tests))
      return { path: name, symbol: null, reason: role };
    const after = path === null ? null : await readSource(parser, target.head, path, role === 'own');
    if (after && 'reason' in after) return after;
    const before = oldPath && target.isChange ? await readSource(parser, target.base, oldPath, role === 'own') : null;
    return { oldPath, after, before: before && 'reason' in before ? null : before };
  };

  const results: (FilePair | Skipped)[] = [];
  for (let start = 0; start < files.length; start += BATCH) {
    results.push(...(await Promise.all(files.slice(start, start + BATCH).map(readPair))));
  }
  const included = target.files.flatMap(({ path }) => (path === null || isExcluded(path, settings) ? [] : path));
  return {
    pairs: results.filter((result): result is FilePair => !('reason' in result)),
    skipped: [
      ...results.flatMap((result) =>
        'reason' in result ? result : result.after ? unreadParts(result.after.parsed) : [],
      ),
      ...(await unreadSidecars(included, target.head)).filter(({ path }) => !isExcluded(path, settings)),
    ],
  };
}

export function isExcluded(path: string, { include, exclude }: Settings): boolean {
  return matchesAny(path, exclude) || (include.length > 0 && !matchesAny(path, include));
}

export async function readSource(
  parser: SourceParser,
  tree: Tree,
  path: string,
  own: boolean,
): Promise<SourceFile | Skipped | null> {
  const language = languageOf(path);
  const size = await tree.size(path);
  if (!language || size === null) return null;
  if (size > MAX_FILE_BYTES) return { path, symbol: null, reason: 'too-large', detail: `It holds ${size} bytes.` };
  const text = decode((await tree.bytes(path)) ?? new Uint8Array());
  if (text === null) return { path, symbol: null, reason: 'not-utf8', detail: 'Save it as UTF-8.' };
  const role = own || text.length > MAX_FILE_LENGTH ? null : roleByText(text);
  if (role) return { path, symbol: null, reason: role };
  const parsed = await parser.parse(path, text);
  if ('skipped' in parsed)
    return { path, symbol: null, reason: parsed.skipped, line: parsed.line, detail: parsed.detail };
  // Only its text tells whether a `.h` file is C or C++.
  return {
    path,
    language: languageById(parsed.language),
    text,
    parsed: (await (language.sidecar?.attach(parsed, tree) ?? language.withOtherFiles?.(parsed, tree))) ?? parsed,
  };
}
