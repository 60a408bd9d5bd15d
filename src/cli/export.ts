import { existsSync } from 'node:fs';
import { exportState } from '../app/transfer.ts';
import { UserError } from '../errors.ts';
import { findDatabase } from './local/find-database.ts';
import { printCounts, withState } from './local/state.ts';

export async function run(file: string, { pglite, format }: { pglite?: string; format: 'text' | 'json' }) {
  if (existsSync(file)) throw new UserError(`${file} already exists.`, 'Name a new file.');
  await findDatabase();
  printCounts('Exported', await withState((database, queue) => exportState(database, queue, file), pglite), format);
}
