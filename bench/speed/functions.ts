import type { Row } from '../../src/eval/rows.ts';
import { SourceParser } from '../../src/languages/index.ts';
import { mine } from '../../src/memory/mine.ts';
import { drawn, pythonSources } from './sources.ts';

/** Documented functions of the validation projects, in a fixed draw; and every comment of those projects, to recall. */
export async function realFunctions(count: number): Promise<{ rows: Row[]; memory: Row[] }> {
  const parser = new SourceParser();
  const memory: (Row & { kind: string })[] = [];
  for (const { repo, path, text } of await pythonSources(({ split }) => split === 'validation')) {
    const file = await parser.parse(path, text);
    for (const [{ key, language, name, kind, code, summary }] of 'skipped' in file ? [] : mine(file).comments) {
      memory.push({ id: `${repo} ${path} ${key}`, language, repo, path, name, kind, code, summary });
    }
  }
  await parser.close();
  const functions = memory.filter(({ kind }) => kind === 'function' || kind === 'method');
  if (functions.length < count) throw new Error(`There are only ${functions.length} functions.`);
  return { rows: drawn(functions, ({ id }) => id).slice(0, count), memory };
}
