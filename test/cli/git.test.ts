import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { CommitTree, Repository } from '../../src/git/index.ts';
import type { SuggestReport } from '../../src/review/report.ts';
import { citer, loader, pick } from '../support/citing.ts';
import { type Files, temporaryFolder } from '../support/files.ts';
import { Project, runCli } from '../support/project.ts';
import { pythonFunction as fn } from '../support/sources.ts';

/** Also gives the name of each git command that the run caused. */
async function traced({ root, env }: Project, ...args: string[]) {
  const trace = join(temporaryFolder(), 'trace');
  const { stdout, stderr, code } = await runCli(root, [...args, '--format=json'], { ...env, GIT_TRACE: trace });
  if (code === 2) throw new Error(stderr);
  const commands = [...readFileSync(trace, 'utf8').matchAll(/built-in: git (\S+)/g)].map(([, name]) => name);
  return { report: JSON.parse(stdout) as SuggestReport, commands };
}

async function blamed(project: Project, ...args: string[]): Promise<string[]> {
  return (await traced(project, 'check', ...args)).report.suggestions.map(({ path }) => path);
}

async function cloneOf(remote: Project, ...options: string[]): Promise<Project> {
  remote.git('config', 'uploadpack.allowFilter', 'true');
  const clone = new Project();
  Object.assign(clone.env, { DOCWREN_RUNNER_URL: remote.env.DOCWREN_RUNNER_URL });
  clone.git('clone', ...options, pathToFileURL(remote.root).href, '.');
  return clone;
}

describe('in the middle of', () => {
  const BASE = {
    'a.py': pick('pos', 'pos', 'first'),
    'b.py': pick('pos', 'pos', 'second'),
    'rows.py': loader('load_rows'),
  };

  async function diverged(branches: Record<string, Files>): Promise<Project> {
    const project = await Project.create(BASE);
    for (const [name, files] of Object.entries(branches)) {
      project.git('switch', '--force-create', name, 'main');
      project.commit(files);
    }
    return project;
  }

  test('a merge, blames what only both sides together make false, and nothing that a branch brought', async () => {
    const project = await diverged({
      one: { 'a.py': pick('index', 'pos', 'first') },
      two: { 'b.py': pick('index', 'pos', 'second'), 'rows.py': loader('read_rows') },
      ours: { 'show.py': citer('load_rows') },
    });
    project.git('merge', '--no-commit', 'one', 'two');
    expect(await blamed(project, '--staged')).toEqual(['show.py']);
    await project.run('suggest', '--stale', '--write', '--base', 'HEAD');
    expect([project.read('show.py'), project.read('a.py')]).toEqual([
      citer('read_rows'),
      pick('index', 'pos', 'first'),
    ]);
  });

  test('a merge, suggests comments for what the merge itself wrote, and none for what a branch brought', async () => {
    const project = await diverged({
      one: { 'new.py': fn('rank') + fn('sift'), 'rows.py': loader('load_rows') + fn('keep') },
      ours: { 'notes.txt': 'Ours.' },
    });
    project.git('mv', 'rows.py', 'table.py');
    project.commit();
    project.git('merge', '--no-commit', 'one');
    project.write({ 'new.py': fn('rank') + fn('sift').replace('(rows)', '(rows, limit)') + fn('mend') });
    expect(await project.outcomes('--base', 'HEAD')).toEqual({ sift: 'old', mend: 'suggested' });
  });

  test("a merge of the base, blames the branch's own change, and refuses a staged conflict", async () => {
    const project = await diverged({
      ours: { 'a.py': pick('index', 'pos', 'first'), 'notes.txt': 'Ours.' },
      main: { 'b.py': pick('index', 'pos', 'second'), 'notes.txt': 'Theirs.' },
    });
    project.git('switch', 'ours');
    expect(() => project.git('merge', 'main')).toThrow();
    expect(await blamed(project, '--base', 'main')).toEqual(['a.py']);
    await expect(blamed(project, '--staged')).rejects.toThrow('notes.txt has a conflict');
  });

  test('a cherry-pick, blames the picked change, which becomes a commit of this branch', async () => {
    const project = await diverged({
      one: { 'a.py': pick('index', 'pos', 'first'), 'notes.txt': 'Theirs.' },
      ours: { 'notes.txt': 'Ours.' },
    });
    expect(() => project.git('cherry-pick', 'one')).toThrow();
    expect(await blamed(project, '--base', 'HEAD')).toEqual(['a.py']);
  });
});

/** In each folder a cited function is renamed, and a method of a subclass gains a parameter and loses an exception. */
async function changeOfSize(folders: number): Promise<Project> {
  const files = (isAfter: boolean) =>
    Array.from({ length: folders }, (_, n): Files => {
      const doc = `"""Run it.\n\n        Args:\n            a: One.\n            b: Two.\n\n        Raises:\n            Late${n}Error: If late.\n        """`;
      const method = `def run(self, a, b${isAfter ? ', c' : ''}):\n        ${doc}\n        raise ${isAfter ? 'Lost' : 'Late'}${n}Error()`;
      return {
        [`p${n}/rows.py`]: loader(`${isAfter ? 'read' : 'load'}_rows_${n}`),
        [`p${n}/show.py`]: citer(`load_rows_${n}`),
        [`p${n}/job.py`]: `class Job${n}(Base${n}):\n    ${method}\n`,
        [`p${n}/.gitattributes`]: `# ${n}\n`,
      };
    }).reduce((all, some) => Object.assign(all, some));
  const project = await Project.create(files(false));
  project.git('tag', 'before');
  for (const [path, text] of Object.entries(files(true)))
    if (path.endsWith('rows.py')) project.commit({ [path]: text });
  project.commit(files(true));
  return project;
}

test('neither git processes nor fetches grow with the change, whatever the clone lacks', async () => {
  const remotes = [await changeOfSize(4), await changeOfSize(12)];
  for (const options of [[], ['--filter=tree:0'], ['--filter=blob:none', '--sparse']]) {
    const runs = [];
    for (const remote of remotes) {
      const clone = await cloneOf(remote, ...options);
      const { report, commands } = await traced(clone, 'check', '--base', 'before');
      const indexing = options.length > 0 ? (await traced(clone, 'index')).commands : [];
      runs.push({ found: report.suggestions.length, commands: [...commands, ...indexing].sort() });
    }
    expect(runs.map(({ found }) => found)).toEqual([12, 36]);
    expect(runs[1]?.commands).toEqual(runs[0]?.commands);
  }
});

test('a sparse checkout has the settings and names of its whole commit, and writes none of them', async () => {
  const remote = await Project.create({
    '.github/docwren.yml': 'exclude: [a.py]',
    'a.py': pick('pos'),
    'rows.py': loader('load_rows') + loader('load_cells'),
    'show.py': citer('load_rows'),
    'far/rows.py': loader('load_rows'),
    'far/show.py': citer('load_cells'),
  });
  const clone = await cloneOf(remote, '--sparse');
  clone.write({ 'a.py': pick('index', 'pos'), 'rows.py': loader('read_rows') + loader('read_cells') });
  expect(await blamed(clone, '--base', 'HEAD')).toEqual(['far/show.py']);
  const { code, stderr } = await clone.run('suggest', '--stale', '--write', '--base', 'HEAD');
  expect([code, stderr]).toEqual([2, expect.stringContaining('far/show.py is outside the sparse checkout')]);
});

test('a partial clone whose remote is gone says so', async () => {
  const remote = await Project.create({ 'a.py': pick('pos') });
  remote.commit({ 'a.py': pick('index', 'pos') });
  const clone = await cloneOf(remote, '--filter=blob:none');
  clone.git('remote', 'set-url', 'origin', join(clone.root, 'gone'));
  await expect(blamed(clone, '--base', 'HEAD~')).rejects.toThrow(/partial clone lacks files.*"origin" failed/);
});

test("a bare clone works under git 3's defaults", async () => {
  const remote = await Project.create({ 'a.py': pick('pos'), '.gitattributes': 'a.py text' });
  const config = { GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: 'safe.bareRepository', GIT_CONFIG_VALUE_0: 'explicit' };
  for (const [name, value] of Object.entries({ ...config, GIT_DEFAULT_HASH: 'sha256' })) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  const clone = await Repository.createBare(temporaryFolder());
  await clone.git(['fetch', remote.root, 'main:main']);
  const tree = new CommitTree(clone, 'main');
  expect(await tree.read('a.py')).toBe(pick('pos'));
  expect(await tree.attributes(['a.py'], ['text'])).toEqual(new Map([['a.py', { text: 'set' }]]));
});
