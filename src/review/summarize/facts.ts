import type { Workspace } from '../../memory/index.ts';
import { Comparison } from '../change/differences/index.ts';
import { type FilePair, readFiles, type SourceFile } from '../change/read-files.ts';
import { type SymbolChange, symbolChanges } from '../change/symbol-changes.ts';
import type { Target } from '../change/target.ts';
import { qualifiedNameOf } from '../change/value-changes.ts';
import { breakingChanges } from './breaking/index.ts';
import { dependencyChanges } from './dependencies/index.ts';
import { summarizeFiles } from './files/index.ts';
import { withRenames } from './renames.ts';
import type { SummaryReport, SymbolSummary } from './report.ts';
import { storageDifferences } from './storage.ts';
import { isEdited, summarizeSymbols } from './symbols.ts';
import { changedValues, summarizeValue } from './values.ts';

/** A finished report with nothing of a model's in it, and what a model needs to add to it. */
export interface Facts {
  report: SummaryReport;
  target: Target;
  /** The two versions of each of the report's symbols. */
  changes: Map<SymbolSummary, SymbolChange>;
  /** The change's source files, as they now are. */
  sources: SourceFile[];
}

/** Narrows a summary. A file is asked about with no name, and a value with no key. */
type IsWanted = (path: string, qualifiedName?: string, key?: string) => boolean;

export async function gatherFacts(
  workspace: Workspace,
  target: Target,
  isWanted: IsWanted = () => true,
): Promise<Facts> {
  const { pairs, skipped } = await readFiles(workspace, target, { tests: false });
  // With its old version unread, every symbol of a file would seem new.
  const compared = pairs.filter(({ oldPath, before }) => !target.isChange || before || !oldPath);
  const paired = withRenames(symbolChanges(compared, ({ symbols, macros = [] }) => [...symbols, ...macros]));
  const edited = paired.filter(isEdited);
  const comparison = new Comparison(workspace.parser, target.isChange ? edited : []);
  const wanted = edited.filter(({ before, after }) =>
    [before, after].some((side) => side && isWanted(side.file.path, side.symbol.qualifiedName, side.symbol.key)),
  );
  const values = (target.isChange ? await changedValues(compared, paired, comparison) : []).filter(
    ({ before, after }) =>
      [before, after].some((side) => side && isWanted(side.file.path, qualifiedNameOf(side.value))),
  );
  const differences = async (change: SymbolChange) => [
    ...(await storageDifferences(change, comparison)),
    ...(await comparison.differences(change)),
  ];
  const changes = await summarizeSymbols(workspace, target, { changes: wanted, values, comparison, differences });
  const schema = compared.flatMap((pair) => newSchemaEffects(pair, paired)).filter(({ path }) => isWanted(path));
  const dependencies = target.isChange ? await dependencyChanges(target, isWanted) : [];
  const valueSummaries = values.map(summarizeValue);
  const told = new Set(
    [
      ...[...changes.keys()].filter(
        ({ change, differences }) => change !== 'changed' || differences.some(({ kind }) => kind !== 'comment'),
      ),
      ...valueSummaries,
      ...schema,
      ...dependencies,
    ].flatMap((one) => [one.path, ('previous' in one && one.previous?.path) || '']),
  );
  const files = target.isChange
    ? (await summarizeFiles(workspace, target, { pairs: compared, comparison, isWanted, told })).sort(byPath)
    : [];
  const report: SummaryReport = {
    version: 1,
    breaking: target.isChange
      ? await breakingChanges(workspace, target, {
          pairs: compared,
          paired,
          changes,
          values,
          schema,
          files,
          comparison,
        })
      : [],
    symbols: [...changes.keys()].sort(byPath),
    values: valueSummaries.sort((a, b) => byPath(a, b) || a.range.startLine - b.range.startLine),
    schema,
    dependencies,
    files,
    skipped: skipped.filter(({ path }) => isWanted(path)),
  };
  return { report, target, changes, sources: pairs.flatMap(({ after }) => after ?? []) };
}

function byPath(a: { path: string }, b: { path: string }): number {
  return a.path === b.path ? 0 : a.path < b.path ? -1 : 1;
}

/** A `CREATE` that was only edited creates nothing new, and its symbol tells what differs. */
function newSchemaEffects({ before, after }: FilePair, paired: SymbolChange[]): SummaryReport['schema'] {
  if (!after || after.parsed.schemaEffects.length === 0) return [];
  const known = new Set(before?.parsed.schemaEffects.map(({ text }) => text));
  const kept = new Set(
    paired.flatMap((one) => (one.before && one.after?.file === after ? one.after.symbol.range.startLine : [])),
  );
  return after.parsed.schemaEffects
    .filter(({ text, line }) => !known.has(text) && !kept.has(line))
    .map((effect) => ({ path: after.path, ...effect }));
}
