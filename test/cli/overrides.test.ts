import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder, writeFiles } from '../support/files.ts';
import { Project, runCli } from '../support/project.ts';
import { UNSURE } from '../support/scripted-writer.ts';
import { pythonFunction as fn } from '../support/sources.ts';

test('--min-confidence outranks every setting, and lifts nothing else', async () => {
  const settings = 'minConfidence: 0.9\noverrides:\n  - paths: [b.py]\n    minConfidence: 0.8\n';
  const files = { '.github/docwren.yml': settings, 'a.py': fn('rank') + fn('_hide'), 'b.py': fn('sift') };
  const project = await Project.create(files, {}, () => UNSURE);
  expect(await project.outcomes('.')).toEqual({ rank: 'unsure', sift: 'unsure', _hide: 'private' });
  expect(await project.outcomes('.', '--min-confidence', '0')).toEqual({
    rank: 'suggested',
    sift: 'suggested',
    _hide: 'private',
  });
  for (const bad of [['70'], ['high'], ['0.5', '--all']])
    expect(await project.run('suggest', '--min-confidence', ...bad)).toMatchObject({ code: 2, stdout: '' });
});

test("--config replaces the repository's settings, from anywhere, with patterns from the root", async () => {
  const stale = fn('keep', 'Hold on to them.\n\n    :param items: All of them.\n    ');
  const files = { '.github/docwren.yml': 'not: [valid', 'src/a.py': fn('_hide'), 'src/old.py': stale };
  const project = await Project.create(files);
  const elsewhere = temporaryFolder();
  writeFiles(elsewhere, { 'mine.yml': '\uFEFFprivate: true\r\nexclude: [src/old.py]\r\n' });
  const config = ['--config', join(elsewhere, 'mine.yml')];
  expect(await project.outcomes('.', ...config)).toEqual({ _hide: 'suggested', 'src/old.py': 'excluded' });
  expect((await project.json('coverage', ...config)).total).toMatchObject({ stale: 0, missing: 1 });
  expect((await project.run('check', '.', ...config)).code).toBe(0);

  project.write({ 'src/near.yml': '' });
  const fromBelow = await runCli(join(project.root, 'src'), ['check', '.', '--config', 'near.yml'], project.env);
  expect(fromBelow.code).toBe(1);
});

test('a --config that cannot be used is named, with the cause', async () => {
  const project = await Project.create(
    { 'src/a.py': '' },
    { 'typo.yml': '\nprivat: true\n', 'big.yml': '#'.repeat(70_000), 'wide.yml': Buffer.from('\uFEFFa', 'utf16le') },
  );
  const causes = {
    'gone.yml': '"gone.yml": there is no such file',
    src: '"src": it is a folder',
    'typo.yml': 'typo.yml, line 2: unknown key "privat"',
    'big.yml': 'big.yml: larger than 64 KB',
    'wide.yml': 'wide.yml: not UTF-8',
  };
  for (const [file, cause] of Object.entries(causes))
    expect(await project.run('check', '--config', file)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(cause),
    });
});
