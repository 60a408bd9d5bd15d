import type { Row } from '../../src/eval/rows.ts';
import { type CodeSymbol, SourceParser } from '../../src/languages/index.ts';
import { mine } from '../../src/memory/mine.ts';
import { drawn, pythonSources } from './sources.ts';

type Documented = Row & { kind: string; symbol: CodeSymbol };

/** Documented functions of the validation projects, in a fixed draw; and every comment of those projects, to recall. */
export async function realFunctions(count: number): Promise<{ rows: Documented[]; memory: Row[] }> {
  const parser = new SourceParser();
  const memory: Documented[] = [];
  for (const { repo, path, text } of await pythonSources(({ split }) => split === 'validation')) {
    const file = await parser.parse(path, text);
    if ('skipped' in file) continue;
    for (const [{ key, language, name, kind, code, summary }] of mine(file).comments) {
      const symbol = file.symbols.find((each) => each.key === key);
      if (symbol)
        memory.push({ id: `${repo} ${path} ${key}`, language, repo, path, name, kind, code, summary, symbol });
    }
  }
  await parser.close();
  const functions = memory.filter(({ kind }) => kind === 'function' || kind === 'method');
  if (functions.length < count) throw new Error(`There are only ${functions.length} functions.`);
  return { rows: drawn(functions, ({ id }) => id).slice(0, count), memory };
}
