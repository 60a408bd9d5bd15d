import { contentOf, Memory, type Workspace } from '../../memory/index.ts';
import { assign, type Present } from '../assignments.ts';
import type { SymbolChange } from '../change/symbol-changes.ts';
import type { Target } from '../change/target.ts';
import { faultOf } from '../compose.ts';
import type { Skipped } from '../report.ts';
import { asSkipped } from '../select/index.ts';
import { byWorth } from '../select/reasons.ts';
import { writeDrafts } from '../write.ts';

/** The most symbols that the model describes in one summary. The others are listed by their signature. */
const MAX_WRITTEN = 40;

export async function writeSummaries(
  workspace: Workspace,
  target: Target,
  changes: SymbolChange[],
  skipped: Skipped[],
): Promise<Map<SymbolChange, string>> {
  const wanted = changes
    .filter(
      (change): change is Present => change.after !== null && !change.after.symbol.traits.includes('syntax-error'),
    )
    .filter(({ after }) => !contentOf(after.symbol, after.file.language.id)?.summary)
    .sort(byWorth);
  for (const change of wanted.splice(MAX_WRITTEN)) skipped.push(asSkipped({ change, reason: 'over-limit' }));
  if (wanted.length === 0) return new Map();
  const focus = wanted.map(({ after }) => after);
  const assignments = await assign(await Memory.asOf(workspace, target.base.commit, focus), wanted);
  const { model, decoding } = workspace.settings;
  const drafts = await writeDrafts({ ...workspace, model, decoding }, assignments);
  return new Map(
    drafts.flatMap((draft, index) => (faultOf(draft) ? [] : [[wanted[index] as Present, draft.summary.text]])),
  );
}
