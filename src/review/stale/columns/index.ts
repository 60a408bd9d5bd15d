import type { Tree } from '../../../git/index.ts';
import type { DescribedColumn } from '../../../languages/index.ts';
import type { Target } from '../../change/target.ts';
import { linesOf } from '../../edit/edits.ts';
import { diffOf } from '../code-diff.ts';
import { renamedColumns } from '../names/own-names.ts';
import type { Version } from '../signature/renames.ts';
import { isCompound, namesIn, WORD } from '../source-view.ts';
import type { Stale } from '../stale.ts';

/** What a dbt model's YAML says of columns that the model does not select. Given the old version, only those it lost. */
export async function staleColumns(after: Version, before: Version | null, target: Target): Promise<Stale[]> {
  const { view, symbol } = after;
  const { file } = view;
  if (symbol.kind !== 'model' || !file.language.sidecar) return [];
  const lacks = ({ view, symbol }: Version, name: string) => {
    const fold = (text: string) => text.toLowerCase().replace(/["`]/g, '');
    const root = fold(name).split('.')[0] ?? '';
    if (symbol.columns) return !symbol.columns.some((column) => fold(column) === root || fold(column) === fold(name));
    // Where the list is not certain, a column is lost only if it was spelt out, and now neither is nor can be implied.
    return (
      before !== null &&
      view !== before.view &&
      !namesIn(fold(view.code)).has(root) &&
      namesIn(fold(before.view.code)).has(root) &&
      !/(?:select|,|\.)\s*\*|\{%|\{\{(?!\s*(?:ref|source|config)\b)/i.test(view.code)
    );
  };
  const isLost = (name: string) => lacks(after, name) && !(before && lacks(before, name));
  const renames = before ? renamedColumns(before, after) : new Map<string, string>();
  const common = (name: string) => {
    const successor = renames.get(name);
    const line =
      before &&
      (successor
        ? view.lineOf(symbol, successor)
        : diffOf(before.view, view).placeOf(before.view.lineOf(before.symbol, name)));
    return {
      file,
      symbol,
      fragment: name,
      detail: successor
        ? `The column \`${name}\` is now \`${successor}\`.`
        : `The model ${before ? 'no longer has' : 'has no'} column \`${name}\`.`,
      cause: target.isChange ? { path: file.path, line: line ?? symbol.range.startLine } : null,
      confidence: 1,
      reference: null,
    };
  };

  const described = await file.language.sidecar.columns(file.path, target.head);
  const stale: Stale[] = [];
  for (const column of described.filter(({ name }) => isLost(name))) {
    const { path, name, at } = column;
    const successor = renames.get(name);
    const isTaken = described.some((other) => other.name === successor);
    stale.push({
      ...common(name),
      kind: successor ? 'column-renamed' : 'column-removed',
      location: { path, line: at.line, column: at.column + 1, length: name.length },
      edit: column.isOnlyProse && !isTaken ? await entryEdit(column, successor, described.length, target.head) : null,
    });
  }

  const { doc } = symbol;
  const lines =
    doc?.path && before ? linesOf((await target.head.read(doc.path)) ?? '').slice(doc.startLine - 1, doc.endLine) : [];
  const isCited = ({ 0: name, index, input }: RegExpExecArray) =>
    !!before?.symbol.columns?.includes(name) &&
    isLost(name) &&
    (isCompound(name) || input[index - 1] === '`') &&
    !/\{\{|\bformerly\b|\brenamed\b/i.test(input);
  lines.forEach((line, at) => {
    const cited = [...line.matchAll(WORD)].filter(isCited);
    const [first] = cited;
    if (!first || !doc?.path) return;
    const place = { path: doc.path, line: doc.startLine + at };
    const isSure = cited.every(([name]) => /^\w+$/.test(renames.get(name) ?? ''));
    const text = line.replace(WORD, (word, index) =>
      cited.some((one) => one.index === index) ? (renames.get(word) ?? word) : word,
    );
    stale.push({
      ...common(first[0]),
      kind: isSure ? 'name-renamed' : 'name-removed',
      location: { ...place, column: first.index + 1, length: first[0].length },
      edit: isSure ? { ...place, deleteLines: 1, text } : null,
    });
  });
  return stale;
}

async function entryEdit(
  { path, name, at, startLine, endLine }: DescribedColumn,
  successor: string | undefined,
  siblings: number,
  tree: Tree,
) {
  const lines = linesOf((await tree.read(path)) ?? '');
  if (!successor) {
    // Where empty lines part the entries, one of them goes too.
    const isParted = !lines[startLine - 2]?.trim() && !lines[endLine]?.trim();
    const first = startLine - Number(isParted);
    // The last entry would leave `columns:` empty.
    return siblings > 1 ? { path, line: first, deleteLines: endLine - first + 1, text: '' } : null;
  }
  const line = lines[at.line - 1] ?? '';
  const text = line.slice(0, at.column) + line.slice(at.column).replace(name, successor);
  // YAML 1.1 reads some bare words as truth values.
  const isPlain = /^[a-z_]\w*$/i.test(successor) && !/^(?:y|n|yes|no|on|off|true|false|null)$/i.test(successor);
  return isPlain && text !== line ? { path, line: at.line, deleteLines: 1, text } : null;
}
