import { existsSync } from 'node:fs';
import { exportState } from '../app/transfer.ts';
import { homeFolder } from '../config/index.ts';
import { UserError } from '../errors.ts';
import { embeddedState } from '../store/index.ts';
import { noDatabaseIn } from './local/no-database.ts';
import { printCounts, withState } from './local/state.ts';

export async function run(file: string, { pglite, format }: { pglite?: string; format: 'text' | 'json' }) {
  if (existsSync(file)) throw new UserError(`${file} already exists.`, 'Name a new file.');
  const home = homeFolder('data');
  if (!process.env.DATABASE_URL && (await embeddedState(home)) === 'absent') throw noDatabaseIn(home);
  printCounts('Exported', await withState((database, queue) => exportState(database, queue, file), pglite), format);
}
