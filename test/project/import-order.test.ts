import { expect, test } from 'vitest';
import { importOrderFaults } from '../../scripts/import-order.ts';
import { temporaryFolder, writeFiles } from '../support/files.ts';

test('imports run one way', () => {
  expect(importOrderFaults('.')).toEqual([]);
});

test('an import that runs upwards, or out of the runner, is caught', () => {
  const root = temporaryFolder();
  writeFiles(root, {
    'src/review/a.ts': "import { b } from '../github/b.ts';\nimport { c } from '../git/c.ts';",
    'model-runner/d.ts': "await import('../src/errors.ts');",
  });
  expect(importOrderFaults(root)).toEqual([
    'src/review/a.ts may not import src/github/b.ts.',
    'model-runner/d.ts may not import src/errors.ts.',
  ]);
});
