// The changes that can break code which used a public symbol, value, table or column, and the uses that were left.
import { matchesAny } from '../../../config/index.ts';
import type { Workspace } from '../../../memory/index.ts';
import type { Comparison } from '../../change/differences/index.ts';
import type { FilePair } from '../../change/read-files.ts';
import type { SymbolChange } from '../../change/symbol-changes.ts';
import type { Target } from '../../change/target.ts';
import type { ValueChange } from '../../change/value-changes.ts';
import type { BreakingChange, SummaryReport, SymbolSummary } from '../report.ts';
import { type Break, Surroundings } from './break.ts';
import { findCallers } from './callers.ts';
import { fileBreaks, moduleBreak, platformBreaks } from './files.ts';
import { schemaBreaks } from './schema.ts';
import { symbolBreak } from './symbols.ts';
import { valueBreak } from './values.ts';

/** No other project builds on these, so they break only the callers that are found. */
const UNPUBLISHED = [
  ...['example/', 'examples/', 'samples/', 'demo/', 'demos/', 'docs/', 'bench/', 'benches/', 'benchmarks/'],
  ...['script/', 'scripts/', 'e2e/', 'internal/', '.github/'],
];

interface Material {
  pairs: FilePair[];
  paired: SymbolChange[];
  changes: Map<SymbolSummary, SymbolChange>;
  values: ValueChange[];
  schema: SummaryReport['schema'];
  files: SummaryReport['files'];
  comparison: Comparison;
}

/** The surest first. */
export async function breakingChanges(
  workspace: Workspace,
  target: Target,
  material: Material,
): Promise<BreakingChange[]> {
  const { pairs, paired, changes, values, schema, files, comparison } = material;
  const around = await Surroundings.of(pairs, paired, comparison);
  const found: (Break | null)[] = [
    ...(await Promise.all([...changes].map(([entry, change]) => symbolBreak(entry, change, around)))),
    ...values.map((change) => valueBreak(change, around)),
    ...pairs.map(moduleBreak),
    ...schemaBreaks(schema, pairs),
    ...(await Promise.all(files.map((file) => fileBreaks(file, target)))).flat(),
    ...(await Promise.all(files.map((file) => platformBreaks(file, target)))).flat(),
  ];
  // A C function breaks once, though it has a prototype too. One of the two may be seen as renamed, which says more.
  const distinct = new Map<string, Break>();
  for (const one of found.filter((one) => one !== null)) {
    const what = one.use?.how === 'gone' ? '' : `${one.reason} ${JSON.stringify(one.differences)}`;
    const key = `${one.isShared ? '' : one.path} ${one.name} ${what}`;
    if (distinct.get(key)?.isRemoved !== false) distinct.set(key, one);
  }
  const breaks = [...distinct.values()];
  const callers = await findCallers(workspace, target, pairs, breaks);
  return breaks
    .map(({ use: _, isShared: __, ...change }, at) => ({ ...change, callers: callers[at] ?? [] }))
    .filter(({ path, callers }) => callers.length > 0 || !matchesAny(path, UNPUBLISHED))
    .sort((a, b) => Math.sign(b.callers.length) - Math.sign(a.callers.length) || +b.isCertain - +a.isCertain);
}
