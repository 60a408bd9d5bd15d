// SQL in its dialects, and dbt models. It is read by its own tokenizer, and not by a grammar.
import type { Language } from '../language.ts';
import { isMigration } from './migrations.ts';

export const sql: Language = {
  id: 'sql',
  name: 'SQL',
  extensions: ['.sql', '.pgsql', '.psql', '.bqsql', '.ddl'],
  styles: ['sql', 'dbt'],
  testPaths: ['**/{integration_tests,regress}/**', '**/*{_test,.test,.spec}.sql', '**/test_*.sql'],
  grammars: [],
  async load() {
    const [{ loadPostgresParser }, { parseSql }, { describeSql }] = await Promise.all([
      import('./facts/analyser.ts'),
      import('./parse.ts'),
      import('./describe.ts'),
    ]);
    await loadPostgresParser();
    return { parse: parseSql, describe: describeSql };
  },
  isMigration,
  sidecar: {
    reads: (path) => /\.(?:ya?ml|md)$/i.test(path),
    attach: async (file, tree) => (await import('./dbt/attach.ts')).attachDescriptions(file, tree),
    unreadable: async (paths, tree) => (await import('./dbt/unreadable.ts')).unreadableYaml(paths, tree),
    columns: async (path, tree) => (await import('./dbt/columns.ts')).describedColumns(path, tree),
    trace: async (path, tree) => (await import('./dbt/lineage/index.ts')).tracedColumns(path, tree),
    describesColumns: async (path, tree) => (await import('./dbt/columns.ts')).describesColumns(path, tree),
    edits: async (tree, requests) => (await import('./dbt/edits.ts')).descriptionEdits(tree, requests),
  },
};
