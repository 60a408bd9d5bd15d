import type { Entry, Memory } from '../../memory/index.ts';
import type { Candidate } from '../candidate.ts';
import type { Present } from '../change/symbol-changes.ts';

/** Gives each candidate the project's comments that are most like the one that it should have. */
export async function recall(memory: Memory, candidates: Candidate[]): Promise<void> {
  if (candidates.length === 0) return;
  const found = await (await memory.recall()).find(
    candidates.map(({ subject, change, hides }) => ({
      subject,
      isSelf: (entry) => (!entry.repository && isSelf(entry, change)) || !!hides?.(entry),
    })),
  );
  for (const [at, candidate] of candidates.entries()) candidate.references = found[at] ?? [];
}

/** The symbol as it is, as it was before this change, or under its name in a file that history alone holds. */
function isSelf(entry: Entry, { before, after }: Present): boolean {
  return [before, after].some(
    (version) =>
      version?.symbol.qualifiedName === entry.name &&
      (!entry.live ||
        (entry.path === version.file.path &&
          (entry.key === version.symbol.key || entry.key === entry.name || entry.digest === version.symbol.digest))),
  );
}
