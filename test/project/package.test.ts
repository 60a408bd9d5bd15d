import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test, vi } from 'vitest';
import { check, suggest, summarize, UserError } from '../../src/library.ts';
import { fencedBlocks } from '../github-stand-in/apply-suggestions.ts';
import { temporaryFolder, writeFiles } from '../support/files.ts';
import { Project, runCli } from '../support/project.ts';
import { pythonFunction } from '../support/sources.ts';

const run = promisify(execFile);
const [example = ''] = fencedBlocks(readFileSync('docs/commands.md', 'utf8'), 'js');
const documented = (parameter: string) =>
  `def pay(${parameter}):\n    """Settle the bill.\n\n    Args:\n        cost: What is owed.\n    """\n    return ${parameter}\n`;

function shop(): Promise<Project> {
  const change = { 'shop/pay.py': documented('amount'), 'shop/cart.py': pythonFunction('tally') };
  return Project.create({ 'shop/pay.py': documented('cost') }, change);
}

describe('the library', () => {
  test('reports and writes as the commands do, from any folder', async () => {
    const project = await shop();
    for (const [name, value] of Object.entries(project.env)) vi.stubEnv(name, value);
    const cwd = join(project.root, 'shop');
    expect(await suggest({ cwd })).toEqual(await project.suggest());
    expect((await summarize({ cwd, paths: ['cart.py'] })).symbols).toMatchObject([{ symbol: 'tally' }]);
    await suggest({ cwd, model: '135m' });
    expect(project.writer.requests.at(-1)?.model).toBe('135m');

    expect((await check({ cwd, write: true })).suggestions).toMatchObject([{ symbol: 'pay', reason: 'stale' }]);
    expect(project.read('shop/pay.py')).toContain('amount: What is owed.');
    await expect(suggest({ cwd, base: 'nowhere' })).rejects.toThrow(UserError);
    await expect(suggest({ cwd: join(cwd, 'nowhere') })).rejects.toThrow('There is no folder');
  });

  test("the manual's example runs and type-checks in a project that depends on the package", async () => {
    const project = await shop();
    const user = temporaryFolder();
    mkdirSync(join(user, 'node_modules'));
    symlinkSync(resolve('.'), join(user, 'node_modules/docwren'));
    const mistake = "// @ts-expect-error\nawait suggest({ paths: 'shop' });\n";
    writeFiles(user, { 'example.mjs': example, 'example.mts': example + mistake });

    const env = { ...process.env, ...project.env };
    const { stdout, stderr } = await run(process.execPath, [join(user, 'example.mjs')], { cwd: project.root, env });
    expect([stdout, stderr]).toEqual([expect.stringContaining('shop/cart.py:1 Handle tally with care.\n'), '']);
    const flags = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2022', 'example.mts'];
    await run(resolve('node_modules/.bin/tsc'), flags, { cwd: user });
  });
});

describe('a machine that cannot run it', () => {
  const pretending = (assignment: string) => ({
    NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(`Object.defineProperty(${assignment})`)}`,
  });

  test('is told what to do before any work, and can still check or use a runner', async () => {
    const project = await shop();
    const env = { ...project.env, ...pretending('process, "arch", { value: "s390x" }') };
    const alone = { ...env, DOCWREN_RUNNER_URL: '' };
    expect(await runCli(temporaryFolder(), ['suggest'], alone)).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/cannot run on \w+\/s390x.*linux\/x64.*DOCWREN_RUNNER_URL/),
    });
    expect((await runCli(project.root, ['check', '--structure-only'], alone)).code).toBe(1);
    expect((await runCli(project.root, ['suggest'], env)).stdout).toContain('Handle tally with care.');
  });

  test('with an old Node is told so', async () => {
    const { stderr } = await runCli('.', ['check'], pretending('process.versions, "node", { value: "18.20.4" }'));
    expect(stderr).toBe('docwren: Node 18.20.4 is too old. Install 20.18.1 or later, from https://nodejs.org.\n');
  });
});
