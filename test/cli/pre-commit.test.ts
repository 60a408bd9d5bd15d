import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { citer, loader, pick } from '../support/citing.ts';
import { CLI, Project } from '../support/project.ts';

const [HOOK] = parse(readFileSync('.pre-commit-hooks.yaml', 'utf8'));

test('the hook judges what each commit holds, from the first one on', async () => {
  // So pre-commit runs the entry as it stands, as git does here.
  expect(HOOK).toMatchObject({ always_run: true, pass_filenames: false });
  const command = HOOK.entry.replace('docwren', `"${process.execPath}" "${CLI}"`);
  const project = await Project.create(null, { '.git/hooks/pre-commit': `#!/bin/sh\n${command}\n` });
  chmodSync(join(project.root, '.git/hooks/pre-commit'), 0o755);
  const commit = (...args: string[]) => project.git('commit', '--message=Change', ...args);
  project.commit({ 'a.py': pick('pos'), 'rows.py': loader('load_rows'), 'show.py': citer('load_rows') });

  // Neither a repair nor settings count until they are staged.
  project.write({ 'a.py': pick('index', 'pos') });
  project.git('add', 'a.py');
  project.write({ 'a.py': pick('index'), '.github/docwren.yml': 'exclude: [a.py]' });
  expect(() => commit()).toThrow(/a\.py:2.*1 stale comment.*--base HEAD/s);
  commit('--all');

  // The name lives on in an untracked file only.
  project.git('rm', 'rows.py');
  project.write({ 'copy.py': loader('load_rows'), 'a.py': pick('at') });
  expect(() => commit()).toThrow(/show\.py:2.*`load_rows`, which is gone/s);
  // This commit leaves the deletion out.
  commit('a.py');
  expect(project.git('rev-list', '--count', 'HEAD')).toBe('3');
});
