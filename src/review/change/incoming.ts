import type { Workspace } from '../../memory/index.ts';
import { groupBy } from '../group-by.ts';
import { type FilePair, readFiles } from './read-files.ts';
import { novelty, type SymbolChange, symbolChanges } from './symbol-changes.ts';
import type { Target } from './target.ts';

/**
 * In the middle of a merge, pairs each symbol that an incoming branch added or changed with that branch's version,
 * so that only what the merge itself did to it counts as new.
 */
export async function sinceIncoming(
  tools: Pick<Workspace, 'parser' | 'settings'>,
  { incoming }: Target,
  changes: SymbolChange[],
  changesIn = (pairs: FilePair[]) => symbolChanges(pairs),
): Promise<SymbolChange[]> {
  let own = changes;
  for (const branch of (await incoming?.()) ?? []) {
    const { pairs } = await readFiles(tools, branch, { tests: true });
    const brought = changesIn(pairs).flatMap((change) => (novelty(change) === 'untouched' ? [] : (change.after ?? [])));
    const byKey = groupBy(brought, ({ symbol }) => symbol.key);
    const paths = new Set(await branch.head.paths());
    own = own.map((change) => {
      const { after } = change;
      if (!after || novelty(change) === 'untouched') return change;
      // A file that the branch lacks may be one of its own that this side renamed.
      const theirs = byKey
        .get(after.symbol.key)
        ?.find(({ file, symbol }) =>
          paths.has(after.file.path) ? file.path === after.file.path : symbol.digest === after.symbol.digest,
        );
      return theirs ? { ...change, before: theirs } : change;
    });
  }
  return own;
}
