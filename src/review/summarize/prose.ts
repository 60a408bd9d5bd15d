import { settingsFor } from '../../config/index.ts';
import { contentOf, Memory, type Workspace } from '../../memory/index.ts';
import { asSkipped, candidateOf } from '../candidate.ts';
import type { Present, SymbolChange } from '../change/symbol-changes.ts';
import type { Skipped } from '../report.ts';
import { byWorth } from '../select/reasons.ts';
import { writeSentences } from '../sentences.ts';
import { recall } from '../write/recall.ts';
import type { Facts } from './facts.ts';

/** The most symbols that the model describes in one summary. The others are listed by their signature. */
const MAX_WRITTEN = 40;

/** The model's sentence for each symbol that has no comment, where that passes the gate. */
export async function writeSummaries(
  workspace: Workspace,
  { target, sources }: Facts,
  changes: SymbolChange[],
  skipped: Skipped[],
): Promise<Map<SymbolChange, string>> {
  const wanted = changes
    .filter(
      (change): change is Present => change.after !== null && !change.after.symbol.traits.includes('syntax-error'),
    )
    .filter(({ after }) => after.symbol.kind !== 'macro' && !contentOf(after.symbol, after.file.language.id)?.summary)
    .sort(byWorth);
  for (const change of wanted.splice(MAX_WRITTEN)) skipped.push(asSkipped(change, { reason: 'over-limit' }));
  if (wanted.length === 0) return new Map();
  const candidates = wanted.map((change) => ({
    ...candidateOf(change, sources),
    minConfidence: settingsFor(workspace.settings, change.after.file.path).minConfidence,
  }));
  const focus = wanted.map(({ after }) => after);
  await recall(await Memory.asOf(workspace, target.base.commit, focus), candidates);
  await writeSentences(workspace, candidates);
  return new Map(candidates.flatMap(({ change, summary }) => (summary?.isSure ? [[change, summary.text]] : [])));
}
