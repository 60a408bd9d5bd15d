// What a change does. The parser's facts make a whole report, and a model's sentences are a second step over it.
import type { Workspace } from '../../memory/index.ts';
import type { Target } from '../change/target.ts';
import { type Facts, gatherFacts } from './facts.ts';
import { isAboutOne } from './page/code-lines.ts';
import { writeSummaries } from './prose.ts';
import type { SummaryReport } from './report.ts';

export { type Facts, gatherFacts };

export async function summarize(
  workspace: Workspace,
  target: Target,
  { structureOnly = false } = {},
): Promise<SummaryReport> {
  const facts = await gatherFacts(workspace, target);
  return structureOnly ? facts.report : withProse(workspace, facts);
}

/** A copy of the report with a model's `summary` for new symbols. It misreads diffs, so it says nothing of changes. */
export async function withProse(workspace: Workspace, facts: Facts): Promise<SummaryReport> {
  const { report, changes } = facts;
  // What a changed symbol is for is no news, unless it is all that was asked about.
  const described = report.symbols.filter(({ previous }) => !previous || isAboutOne(report));
  const skipped = [...report.skipped];
  const written = await writeSummaries(
    workspace,
    facts,
    described.flatMap((entry) => changes.get(entry) ?? []),
    skipped,
  );
  const symbols = report.symbols.map((entry) => {
    const change = changes.get(entry);
    const summary = change && written.get(change);
    return summary ? { ...entry, summary, source: 'model' as const } : entry;
  });
  return { ...report, symbols, skipped };
}
