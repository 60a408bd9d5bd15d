import { settingsFor } from '../../config/index.ts';
import { Memory, type Workspace } from '../../memory/index.ts';
import { type Candidate, remaining } from '../candidate.ts';
import type { FilePair } from '../change/read-files.ts';
import type { Target } from '../change/target.ts';
import { keepWanted } from '../complete/select.ts';
import type { Composing } from '../compose.ts';
import { inheritTags } from '../edit/inherit.ts';
import { reasonInRepository } from './reasons.ts';

/**
 * Rules out the candidates that the rest of the repository speaks against, and gives an override the tag that the
 * project would. Returns what it learned of the repository. It loads no model.
 */
export async function selectInRepository(
  workspace: Workspace,
  { target, pairs, all }: { target: Target; pairs: FilePair[]; all: boolean },
  candidates: Candidate[],
): Promise<Composing> {
  const { parser, settings } = workspace;
  const focus = all ? undefined : candidates.map(({ change }) => change.after);
  const memory = await Memory.asOf(workspace, target.base.commit, focus);
  const conventions = await memory.conventions(target.head);
  const hierarchy = memory.hierarchy(
    pairs.flatMap(({ after }) => after?.parsed ?? []),
    pairs.flatMap(({ oldPath }) => oldPath ?? []),
  );
  for (const candidate of remaining(candidates)) {
    const { file, symbol } = candidate.change.after;
    if (candidate.completes) {
      const convention = conventions.for(file.path, file.language.id);
      const isOurs = convention.english || settingsFor(settings, file.path).nonEnglish;
      if (!isOurs || hierarchy.inheritsComment(symbol) || !keepWanted(candidate, convention))
        candidate.skipped = { reason: 'not-customary' };
      continue;
    }
    const reason = reasonInRepository(candidate.change, { settings, all }, { conventions, hierarchy });
    if (reason) candidate.skipped = { reason };
  }
  const overrides = candidates.filter(({ skipped }) => skipped?.reason === 'inherited');
  await inheritTags(parser, target.head, conventions, overrides);
  for (const candidate of overrides) if (candidate.edit) candidate.skipped = null;
  return { memory, conventions, all };
}
