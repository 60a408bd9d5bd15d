import { checkExport, importState } from '../app/transfer.ts';
import { printCounts, withState } from './local/state.ts';

export async function run(file: string, { format }: { format: 'text' | 'json' }): Promise<void> {
  await checkExport(file);
  printCounts('Imported', await withState((database, queue) => importState(database, queue, file)), format);
}
