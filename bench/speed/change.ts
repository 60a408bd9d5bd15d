import { type CodeSymbol, type LineRange, SourceParser } from '../../src/languages/index.ts';
import { applyEdits, groupBy } from '../../src/review/index.ts';
import { isStrippable } from '../languages/symbols.ts';
import { drawn } from './sources.ts';

type Files = Record<string, string>;
type Located = CodeSymbol & { path: string };

/** Takes documented public functions out of a project. `back` gives the files in which some return, without their comments. */
export async function withdrawFunctions(files: Files, count: number, seed: string) {
  const parser = new SourceParser();
  const symbols: Located[] = [];
  for (const [path, text] of Object.entries(files)) {
    const file = await parser.parse(path, text);
    if ('symbols' in file) symbols.push(...file.symbols.map((symbol) => ({ ...symbol, path })));
  }
  await parser.close();
  const fitting = symbols
    .filter(({ kind, traits }) => ['function', 'method'].includes(kind) && traits.length === 0)
    .filter((symbol) => symbol.visibility === 'public' && isStrippable(symbol));
  const chosen = drawn(fitting, ({ path, key }) => `${seed} ${path} ${key}`).slice(0, count);

  const filesWith = (returned: Located[]): Files => {
    const edit = (symbol: Located) => {
      const doc = symbol.doc as LineRange;
      const whole = { startLine: Math.min(symbol.range.startLine, doc.startLine), endLine: symbol.range.endLine };
      const { startLine, endLine } = returned.includes(symbol) ? doc : whole;
      return { line: startLine, deleteLines: endLine - startLine + 1, text: '' };
    };
    const byFile = [...groupBy(chosen, ({ path }) => path)];
    return Object.fromEntries(byFile.map(([path, some]) => [path, applyEdits(files[path] as string, some.map(edit))]));
  };
  return { without: filesWith([]), back: (from: number, to: number) => filesWith(chosen.slice(from, to)) };
}
