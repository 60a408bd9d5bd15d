import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Judge } from '../types.ts';
import { examineWithDbt } from './sql-dbt.ts';
import { examineWithPostgres } from './sql-postgres.ts';

export const sql: Judge = {
  language: 'sql',
  tools: 'Postgres (psql, pg_dump) or dbt parse',
  projects: [
    {
      name: 'pgtap',
      source: { registry: 'debian', name: 'postgresql-15-pgtap', version: '1.2.0' },
      include: ['**/extension/pgtap.sql'],
      style: 'sql',
    },
    {
      name: 'gcp-pipeline-ref-transform',
      source: { registry: 'pypi', name: 'gcp-pipeline-ref-transform', version: '1.0.29' },
      include: ['dbt/models/**/*.sql'],
      support: ['dbt/**'],
      // Its models parse without the package that this asks for.
      exclude: ['dbt/packages.yml'],
      style: 'sql',
      minSymbols: 7,
    },
  ],
  examine(exhibit) {
    const project = ['.', 'dbt'].find((folder) => existsSync(join(exhibit.root, folder, 'dbt_project.yml')));
    return project ? examineWithDbt(exhibit, project) : examineWithPostgres(exhibit);
  },
  sabotage: (text) => `${text}\n;CREATE TABLE added (a int);\n/* Ends at the */ mark, or at {{ one. */\n`,
};
