import { contentOf, type Workspace } from '../../memory/index.ts';
import { type FilePair, readFiles } from '../change/read-files.ts';
import { novelty, type Placed, type SymbolChange, symbolChanges } from '../change/symbol-changes.ts';
import type { Target } from '../change/target.ts';
import type { SummaryReport, SymbolSummary } from '../report.ts';
import { writeSummaries } from './prose.ts';

/** What changed, symbol by symbol: in its author's words where it has a comment, else in the model's. */
export async function summarize(
  workspace: Workspace,
  target: Target,
  isWanted: (path: string, qualifiedName: string, key: string) => boolean = () => true,
): Promise<SummaryReport> {
  const { pairs, skipped } = await readFiles(workspace, target, { tests: false });
  const changes = withoutContainers(
    symbolChanges(pairs)
      .filter((change) => change.moved || novelty(change) !== 'untouched')
      .filter(({ before, after }) =>
        [before, after].some((side) => side && isWanted(side.file.path, side.symbol.qualifiedName, side.symbol.key)),
      ),
  );
  const written = await writeSummaries(workspace, target, changes, skipped);

  const symbols: SymbolSummary[] = [];
  for (const change of changes) {
    const { file, symbol } = (change.after ?? change.before) as Placed;
    const comment = contentOf(symbol, file.language.id)?.summary || null;
    const before = change.after && change.before;
    const sql =
      change.after && symbol.embeddedSql.length > 0 ? await workspace.parser.describeSql(symbol.embeddedSql) : [];
    symbols.push({
      path: file.path,
      symbol: symbol.qualifiedName,
      kind: symbol.kind,
      language: file.language.id,
      change: target.isChange ? kindOf(change) : 'present',
      range: symbol.range,
      signature: symbol.signature,
      previous: before && {
        path: before.file.path,
        symbol: before.symbol.qualifiedName,
        signature: before.symbol.signature,
      },
      summary: comment ?? written.get(change) ?? null,
      source: comment ? 'comment' : written.has(change) ? 'model' : null,
      sql: [...new Set(sql.filter(Boolean))],
    });
  }
  symbols.sort((a, b) => (a.path === b.path ? 0 : a.path < b.path ? -1 : 1));
  return { version: 1, symbols, schema: pairs.flatMap(newSchemaEffects), skipped };
}

function kindOf({ before, after, moved }: SymbolChange): SymbolSummary['change'] {
  if (!before) return 'added';
  if (!after) return 'removed';
  if (before.symbol.name !== after.symbol.name) return 'renamed';
  return moved || before.symbol.qualifiedName !== after.symbol.qualifiedName ? 'moved' : 'changed';
}

/** A class whose header is as it was says nothing that its changed members do not. */
function withoutContainers(changes: SymbolChange[]): SymbolChange[] {
  const containers = new Set(
    changes
      .flatMap(({ before, after }) => [before, after])
      .map((side) => `${side?.file.path}\0${side?.symbol.container}`),
  );
  return changes.filter((change) => {
    const { before, after } = change;
    const isRepeated = after && containers.has(`${after.file.path}\0${after.symbol.qualifiedName}`);
    return !(isRepeated && kindOf(change) === 'changed' && before?.symbol.signature === after.symbol.signature);
  });
}

function newSchemaEffects({ before, after }: FilePair): SummaryReport['schema'] {
  const known = new Set(before?.parsed.schemaEffects.map(({ text }) => text));
  return (
    after?.parsed.schemaEffects
      .filter(({ text }) => !known.has(text))
      .map((effect) => ({ path: after.path, ...effect })) ?? []
  );
}
