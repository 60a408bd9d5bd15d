import { mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { matchesAny } from '../../src/config/index.ts';
import { parseSettings } from '../../src/config/parse.ts';
import { CommitTree, Repository, StagedTree, WorkingTree } from '../../src/git/index.ts';
import { loadSettings } from '../../src/review/settings.ts';
import { pick } from '../support/citing.ts';
import type { Files } from '../support/files.ts';
import { Project, runCli } from '../support/project.ts';

const SEVEN = 'history: 7\n';
const YML = '.github/docwren.yml';
const YAML = '.github/docwren.yaml';

test.each<[string, Files, Record<string, string>, RegExp]>([
  ['with .yaml', { [YAML]: SEVEN }, {}, /^7$/],
  ['through links', { 'a/real': SEVEN }, { [YML]: '../b/link', b: 'a', 'a/link': './real' }, /^7$/],
  ['in a linked folder', { 'ci/docwren.yml': SEVEN }, { '.github': 'ci' }, /^7$/],
  ['under both names, by a link', { [YAML]: SEVEN }, { [YML]: 'docwren.yaml' }, /^7$/],
  ['beside a file of the same name', { [YML]: SEVEN, 'docwren.yml': 'services: {}' }, {}, /^7$/],
  ['absent from a linked folder', { 'ci/other.yml': SEVEN }, { '.github': 'ci' }, /^1000$/],
  ['wrong, with .yaml', { [YAML]: 'a: 1' }, {}, /docwren\.yaml, line 1/],
  ['twice', { [YML]: SEVEN, [YAML]: SEVEN }, {}, /there is also a \.github\/docwren\.yaml/],
  ['at the root', { '.docwren.yml': SEVEN }, {}, /^\.docwren\.yml: settings are not read from here/],
  ['linked upwards', {}, { [YML]: '../../docwren.yml' }, /outside the repository/],
  ['linked by an absolute path', {}, { [YML]: '/absent/docwren.yml' }, /outside the repository/],
  ['linked to nothing', {}, { [YML]: 'gone.yml' }, /links to \.github\/gone\.yml, which is not a file/],
  ['linked to itself', {}, { [YML]: 'docwren.yml' }, /circle/],
])('settings %s are read or refused alike on disk, staged and committed', async (_, files, links, outcome) => {
  const project = await Project.create(null, files);
  for (const [path, target] of Object.entries(links)) {
    mkdirSync(dirname(join(project.root, path)), { recursive: true });
    symlinkSync(target, join(project.root, path));
  }
  project.commit();
  const repository = await Repository.open(project.root);
  for (const tree of [new WorkingTree(repository), new StagedTree(repository), new CommitTree(repository, 'HEAD')])
    expect(
      await loadSettings(tree).then(
        ({ history }) => String(history),
        ({ message }) => message,
      ),
    ).toMatch(outcome);
});

test.each<[string[], string, boolean]>([
  [['old/*.py', '!old/meter.py'], 'old/meter.py', false],
  [['old/*.py', '!old/meter.py'], 'old/gauge.py', true],
  [['old/', '!keep/', 'old/keep/b.py'], 'old/keep/a.py', false],
  [['old/', '!keep/', 'old/keep/b.py'], 'old/keep/b.py', true],
  [['\\!odd.py'], 'a/!odd.py', true],
  [['.'], 'a/b.py', true],
  [['./'], 'b.py', true],
  [['app/(shop)/'], 'app/(shop)/page.tsx', true],
  [['app/(shop)/'], 'app/shop/page.tsx', false],
  [['app/[id]/'], 'app/[id]/page.tsx', true],
])('%j on %s: %s', (patterns, path, due) => {
  expect(matchesAny(path, patterns)).toBe(due);
});

test.each([
  ['exclude:\n  - old/\n  - !old/meter.py\n', /line 3: .*Quote/],
  ['exclude: [old/, !keep.py b]\n', /line 1: .*Quote/],
  ['include:\n  - "!old/"\n', /line 2: "include.0".*earlier/],
  ['overrides:\n  - paths: [src\\core]\n', /line 2: .*part folders with "\/"/],
  ['exclude: [../old]\n', /with no "\.\."/],
])('%j would match nothing, and is refused', (text, message) => {
  expect(() => parseSettings(text, {})).toThrow(message);
});

test('no control character of a repository is printed, in any format or error', async () => {
  const odd = '\x1b[8m\x07\x9b2J\x7f\u202e';
  const obeyed = /(?![\t\n])[\p{Cc}\u202e]/u;
  const path = `a${odd}.py`;
  const source = (parameter: string) => pick(parameter, 'pos').replace('Take', `Take ${odd}`);
  const project = await Project.create({ [path]: source('pos') }, { [path]: source('index') });
  for (const format of ['text', 'json', 'sarif', 'github']) {
    const { code, stdout } = await project.run('check', '--format', format);
    expect([code, obeyed.test(stdout)], format).toEqual([1, false]);
    if (format === 'json') expect(JSON.parse(stdout).suggestions[0].path).toBe(path);
    if (format === 'sarif') expect(stdout).toContain('See [the change](1).');
  }
  const coloured = await runCli(project.root, ['check'], { ...project.env, FORCE_COLOR: '1', NO_COLOR: '' });
  expect([coloured.stdout.includes('\x1b[32m+'), coloured.stdout.includes('\x1b[8m')]).toEqual([true, false]);

  project.write({ [YML]: `${JSON.stringify(odd)}: 1\n` });
  for (const args of [['check'], ['check', `--${odd}`]]) {
    const { code, stderr } = await project.run(...args);
    expect([code, obeyed.test(stderr), stderr.includes('[8m')]).toEqual([2, false, true]);
  }
});
