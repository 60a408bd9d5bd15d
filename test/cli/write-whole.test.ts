import { spawnSync } from 'node:child_process';
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeWhole } from '../../model-runner/write-whole.ts';
import { temporaryFolder, writeFiles } from '../support/files.ts';
import { CLI, Project } from '../support/project.ts';

const pick = (name: string) => `def pick(${name}):\n    """Pick one.\n\n    Args:\n        at: Which.\n    """\n`;

/** A limit on a file's size cuts a write short, as a disk that fills up does. */
function withLittleRoom({ root, env }: Project, command: string) {
  const script = `ulimit -f 1; "$0" "$1" ${command}`;
  const options = { cwd: root, env: { ...process.env, ...env }, encoding: 'utf8' } as const;
  return spawnSync('sh', ['-c', script, process.execPath, CLI], options);
}

test('with no room, --write changes no file and output is not cut in silence', async () => {
  const padding = '# Padding.\n'.repeat(200);
  const change = { 'a.py': pick('index'), 'b.py': pick('index') + padding };
  const project = await Project.create({ 'a.py': pick('at'), 'b.py': pick('at') + padding }, change);
  const written = withLittleRoom(project, 'suggest --stale --write --base HEAD');
  expect([written.status, written.stderr]).toEqual([2, expect.stringMatching(/b\.py \(EFBIG.*No file was changed/)]);
  expect([project.read('a.py'), project.read('b.py')]).toEqual(Object.values(change));
  expect(readdirSync(project.root)).toEqual(['.git', 'a.py', 'b.py']);

  const printed = withLittleRoom(project, 'check --structure-only --format sarif > report');
  expect([printed.status, printed.stderr]).toEqual([2, expect.stringContaining('standard output (EFBIG')]);
});

test('links and modes stay, and the last write wins', async () => {
  const folder = temporaryFolder();
  const at = (name: string) => join(folder, name);
  writeFiles(folder, { real: 'old' });
  chmodSync(at('real'), 0o666);
  symlinkSync('real', at('link'));
  symlinkSync('new', at('dangling'));
  await Promise.all([writeWhole(at('link'), 'x'.repeat(1 << 22)), writeWhole(at('link'), 'last')]);
  await writeWhole(at('dangling'), 'secret', { mode: 0o600 });
  expect(['real', 'new'].map((name) => [readFileSync(at(name), 'utf8'), statSync(at(name)).mode & 0o777])).toEqual([
    ['last', 0o666],
    ['secret', 0o600],
  ]);
  expect(readdirSync(folder).filter((name) => !lstatSync(at(name)).isSymbolicLink())).toEqual(['new', 'real']);
});
