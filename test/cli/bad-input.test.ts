import { describe, expect, test } from 'vitest';
import { temporaryFolder } from '../support/files.ts';
import { Project, runCli } from '../support/project.ts';
import { pythonFunction as fn } from '../support/sources.ts';

function expectRefusal(result: { code: number; stdout: string; stderr: string }, message: RegExp) {
  expect(result).toEqual({ code: 2, stdout: '', stderr: expect.stringMatching(message) });
  expect(result.stderr).not.toMatch(/^\s+at /m);
}

test.each(['suggest', 'summarize', 'index'])('%s needs a repository with a commit', async (command) => {
  expectRefusal(await runCli(temporaryFolder(), [command]), /not a git repository.*git init/);
  expectRefusal(await (await Project.create(null)).run(command), /no commits yet.*first commit/);
});

test('a base that is unknown, unrelated or an option is refused', async () => {
  const project = await Project.create({ 'a.py': '' });
  expectRefusal(await project.run('suggest', '--base', 'mian'), /Unknown revision "mian".*git fetch/);
  expectRefusal(await project.run('suggest', '--base=--output=x'), /Unknown revision/);
  project.git('checkout', '--orphan', 'other');
  project.commit({ 'b.py': '' });
  expectRefusal(await project.run('suggest', '--base', 'main'), /share no history.*--base/);
});

test('a shallow clone that lacks the merge base says how to deepen it', async () => {
  const origin = await Project.create({ 'a.py': '' });
  origin.git('checkout', '-b', 'feature');
  origin.commit({ 'a.py': fn('rank') });
  const clone = temporaryFolder();
  origin.git('clone', '--depth=1', '--no-single-branch', `file://${origin.root}`, clone);
  for (const args of [[], ['--base', 'origin/main'], ['--base', 'HEAD~1']]) {
    if (args.length === 0) origin.git('-C', clone, 'remote', 'set-head', 'origin', 'main');
    expectRefusal(await runCli(clone, ['suggest', ...args], origin.env), /shallow clone.*--unshallow/);
  }
});

test('a path that is absent or outside, and a wrong option, are refused', async () => {
  const project = await Project.create({});
  expectRefusal(await project.run('suggest', 'nope.py'), /no file or folder "nope.py"/);
  expectRefusal(await project.run('suggest', temporaryFolder()), /outside the repository/);
  expectRefusal(await project.run('suggest', '--format', 'xml'), /text, json, patch/);
  expectRefusal(await project.run('sugest'), /Did you mean suggest/);
});

describe('settings', () => {
  test.each([
    ['scope: new\nexclude: [a\n', /line \d: not valid YAML/],
    ['exclude:\n  - *.py\n', /not valid YAML.*Quote/],
    ['scope: new\n\nmaxSugestions: 3\n', /line 3: unknown key "maxSugestions"/],
    ['styles:\n  python: javadoc\n', /line 2: "styles.python".*numpy/],
    ['overrides:\n  - paths: [a]\n    colour: red\n', /line 3: unknown key "overrides.0.colour"/],
    ['- scope\n', /expected object/],
  ])('%j is refused, and no file is touched', async (text, message) => {
    const project = await Project.create({}, { '.github/docwren.yml': text, 'a.py': fn('rank') });
    expectRefusal(await project.run('suggest', '--write'), message);
    expect(project.read('a.py')).toBe(fn('rank'));
  });

  test.each(['\uFEFFmaxSuggestions: 1\r\n\r\nscope: NEW\r\n', 'maxSuggestions: 1\nexclude:\n  # - a.py\n'])(
    '%j is read',
    async (text) => {
      const project = await Project.create({}, { '.github/docwren.yml': text, 'a.py': fn('rank') + fn('sort') });
      expect((await project.suggest()).suggestions).toHaveLength(1);
    },
  );
});

test('a runner that fails leaves every file as it was', async () => {
  const project = await Project.create({}, { 'a.py': fn('rank') }, () => {
    throw new Error('out of memory');
  });
  expectRefusal(await project.run('suggest', '--write'), /out of memory/);
  expect(project.read('a.py')).toBe(fn('rank'));
});

test('a first use with no model and no network says what to do', async () => {
  const project = await Project.create({}, { 'a.py': fn('rank') });
  const env = { DOCWREN_HOME: temporaryFolder(), HF_HOME: temporaryFolder(), HF_HUB_OFFLINE: '1', DOCWREN_MODELS: '' };
  expectRefusal(await runCli(project.root, ['suggest', '--write'], env), /DOCWREN_MODELS/);
  expect(project.read('a.py')).toBe(fn('rank'));
});
