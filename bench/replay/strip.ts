import type { Tree } from '../../src/git/index.ts';
import type { Edit, LineRange, SourceParser } from '../../src/languages/index.ts';
import { projectOf } from '../../src/languages/sql/dbt/project.ts';
import { fieldOf } from '../../src/languages/sql/dbt/properties.ts';
import type { Placed } from '../../src/review/change/symbol-changes.ts';
import { applyEdits, groupBy } from '../../src/review/index.ts';
import { codeOf } from './checks.ts';

/** The files of `tree` without these symbols' comments. One that cannot go without harm to the code stays. */
export async function withoutComments(parser: SourceParser, tree: Tree, symbols: Placed[]) {
  const removals = (await Promise.all(symbols.map((placed) => removalOf(tree, placed)))).flatMap((one) => one ?? []);
  const files: Record<string, string> = {};
  for (const [path, edits] of groupBy(removals, ({ path }) => path)) {
    const text = String(await tree.bytes(path));
    const code = await codeOf(parser, path, text);
    const harmless: Edit[] = [];
    for (const edit of edits) {
      if ((await codeOf(parser, path, applyEdits(text, [edit]))) === code) harmless.push(edit);
    }
    if (harmless.length > 0) files[path] = applyEdits(text, harmless);
  }
  return files;
}

async function removalOf(tree: Tree, { file, symbol }: Placed) {
  const removal = (path: string, { startLine, endLine }: LineRange) => ({
    path,
    line: startLine,
    deleteLines: endLine - startLine + 1,
    text: '',
  });
  const { doc, range } = symbol;
  if (!doc) return null;
  if (doc.path) {
    // The description's words may stand in a docs block, but it is the field that makes them this model's.
    const entry = (await (await projectOf(file.path, tree))?.properties())?.entries.get(symbol.name);
    const field = entry && fieldOf(entry.file.items[entry.index], 'description');
    return field ? removal(entry.file.path, entry.file.rangeOf(field)) : null;
  }
  const isWholeBody = doc.startLine > range.startLine && doc.endLine === range.endLine;
  return isWholeBody ? null : removal(file.path, doc);
}
