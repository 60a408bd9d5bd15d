import { UserError } from '../../errors.ts';

export function noDatabaseIn(home: string): UserError {
  return new UserError(`There is no database in ${home}.`, 'Set DATABASE_URL or DOCWREN_HOME as for `docwren serve`.');
}
