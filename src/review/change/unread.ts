import type { Tree } from '../../git/index.ts';
import { LANGUAGES, type ParsedFile } from '../../languages/index.ts';
import type { Skipped, SkipReason } from '../report.ts';

const MAX_LINES_NAMED = 5;

/** The reasons that are no choice of docwren's or the user's. Every output names each such skip. */
const UNREAD: readonly SkipReason[] = [
  ...(['syntax-error', 'partly-read', 'not-utf8'] as const),
  ...(['too-large', 'too-deep', 'too-slow', 'too-many', 'not-judged'] as const),
];

export function isUnread({ reason }: Skipped): boolean {
  return UNREAD.includes(reason);
}

/** One skip for each symbol that was not wholly read, and one for all such places outside the symbols. */
export function unreadParts({ path, unread }: ParsedFile): Skipped[] {
  const skipped = unread.flatMap(({ symbol, reason, line }): Skipped | [] => {
    if (symbol === null) return [];
    const loss = reason === 'partly-read' ? 'so only its signature was checked' : 'so it was not checked';
    return { path, symbol, reason, line, detail: `The syntax near line ${line} is wrong or unknown, ${loss}.` };
  });
  const [line, ...others] = new Set(unread.filter(({ symbol }) => symbol === null).map(({ line }) => line));
  if (line === undefined) return skipped;
  const named = [line, ...others].slice(0, MAX_LINES_NAMED).map(String);
  if (others.length >= MAX_LINES_NAMED) named.push(`${others.length + 1 - MAX_LINES_NAMED} more`);
  const lines = `${others.length > 0 ? 'lines' : 'line'} ${new Intl.ListFormat('en-GB').format(named)}`;
  const detail = `The syntax near ${lines} is wrong or unknown, so anything declared there was not checked.`;
  return [...skipped, { path, symbol: null, reason: 'syntax-error', line, detail }];
}

/** The files that describe symbols at these paths, or are among them, and cannot be read. */
export async function unreadSidecars(paths: string[], tree: Tree): Promise<Skipped[]> {
  const broken = await Promise.all(
    LANGUAGES.flatMap(({ sidecar, extensions }) => {
      const own = paths.filter(
        (path) => sidecar?.reads(path) || extensions.some((end) => path.toLowerCase().endsWith(end)),
      );
      return sidecar && own.length > 0 ? sidecar.unreadable(own, tree) : [];
    }),
  );
  return broken.flat().map(({ skipped, ...file }) => ({ ...file, symbol: null, reason: skipped }));
}
