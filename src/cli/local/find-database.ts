import { readDatabaseUrl } from '../../app/environment.ts';
import { homeFolder } from '../../config/index.ts';
import { UserError } from '../../errors.ts';
import { embeddedState } from '../../store/index.ts';

/** The database that `serve` has here. It throws if there is none, since opening it would make an empty one. */
export async function findDatabase(): Promise<{ url?: string; home: string; isInUse: boolean }> {
  const [url, home] = [readDatabaseUrl(process.env), homeFolder('data')];
  const state = url ? 'free' : await embeddedState(home);
  if (state !== 'absent') return { url, home, isInUse: state === 'in-use' };
  throw new UserError(`There is no database in ${home}.`, 'Set DATABASE_URL or DOCWREN_HOME as for `docwren serve`.');
}
