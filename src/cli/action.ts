import { createHash } from 'node:crypto';
import { appendFile, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { runAction } from '../app/action/index.ts';
import { homeFolder } from '../config/index.ts';
import { CloneCache } from '../github/index.ts';
import { SourceParser } from '../languages/index.ts';
import { withRunner } from './local/model.ts';
import { snapshotFile } from './local/stored-files.ts';
import { printLines } from './terminal/output.ts';

/** The entry point of action.yml. Its outputs name the caches that are worth saving, by their contents. */
export async function run(): Promise<void> {
  const home = homeFolder('cache');
  const clones = new CloneCache(join(home, 'clones'), Infinity);
  const parser = new SourceParser();
  let memory = '';
  const stored = (name: string) => {
    const file = snapshotFile(name);
    const save = (bytes: Uint8Array) => {
      memory = digest(memory + digest(bytes));
      return file.save(bytes);
    };
    return { ...file, save };
  };
  const storesOf = (id: number) => ({ snapshots: stored(`github ${id}`), writings: stored(`github ${id} writings`) });
  const result = await withRunner(({ runner, onNotice }) =>
    runAction(process.env, { runner, parser, clones, onNotice }, storesOf),
  ).finally(() => parser.close());
  const prepared = await readdir(join(home, 'models', 'prepared')).catch(() => []);
  const outputs = {
    outcome: result?.outcome ?? 'nothing-to-do',
    models: prepared.length > 0 ? digest(prepared.sort().join()) : '',
    memory,
  };
  const lines = Object.entries(outputs).map(([name, value]) => `${name}=${value}\n`);
  if (process.env.GITHUB_OUTPUT) await appendFile(process.env.GITHUB_OUTPUT, lines.join(''));
  const isReadOnly = outputs.outcome === 'forbidden';
  printLines([
    isReadOnly ? '::notice::The token may not post here. Any suggestions are in the job summary.' : outputs.outcome,
  ]);
}

function digest(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex').slice(0, 16);
}
