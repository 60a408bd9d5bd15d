import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { cp, mkdtemp, rm, symlink } from 'node:fs/promises';
import { getPriority, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { openRunner, RunnerError, type RunnerOptions } from '../../model-runner/client.ts';
import { type ModelEnv, prepareTestModels } from '../support/models.ts';

const request = { role: 'summary' as const, texts: ['Sum the prices.'] };

let home: string;
let env: ModelEnv;

beforeAll(async () => {
  home = await mkdtemp(join(tmpdir(), 'docwren-child-'));
  env = await prepareTestModels();
});

afterAll(() => rm(home, { recursive: true }));

function open(options: Partial<RunnerOptions> = {}) {
  const runner = openRunner({ home, env, ...options });
  onTestFinished(() => runner.close());
  return runner;
}

/** The runners that this file started, known by the home on their command line. */
function runnerIds(): number[] {
  const lines = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,args='], { encoding: 'utf8' }).split('\n');
  return lines.filter((line) => line.endsWith(`main.js ${home}`)).map((line) => Number.parseInt(line, 10));
}

/** Arguments for a program that embeds one text and never closes its runner. */
function parentProgram(root: string, after = ''): string[] {
  const source = `const { openRunner } = await import(${JSON.stringify(resolve(root, 'dist/model-runner/client.js'))});
    await openRunner(${JSON.stringify({ home, env })}).embed(${JSON.stringify(request)}); console.log('ready'); ${after}`;
  return ['--input-type=module', '--eval', source];
}

describe('the child process', () => {
  it('starts for the first real work, and ends on close', async () => {
    const runner = open();
    expect(await runner.embed({ role: 'code', texts: [] })).toEqual([]);
    expect(runnerIds()).toEqual([]);
    await runner.embed(request);
    expect(runnerIds()).toHaveLength(1);
    await runner.close();
    expect(runnerIds()).toEqual([]);
  });

  it('starts early when asked, and that process does the work', async () => {
    const runner = open({ startsEarly: true });
    await vi.waitFor(() => expect(runnerIds()).toHaveLength(1), 30_000);
    const started = runnerIds();
    await runner.embed(request);
    expect(runnerIds()).toEqual(started);
  });

  it('ends on close though it started early and was never called', async () => {
    await open({ startsEarly: true }).close();
    expect(runnerIds()).toEqual([]);
  });

  it('gives way to its parent when asked', async () => {
    await open({ givesWay: true }).embed(request);
    expect(getPriority(runnerIds()[0])).toBe(Math.min(getPriority() + 7, 19));
  });

  it.runIf(existsSync('/proc'))('has telemetry off in its real environment', async () => {
    await open({ env: { ...env, ORT_DISABLE_TELEMETRY: '0' } }).embed(request);
    expect(readFileSync(`/proc/${runnerIds()[0]}/environ`, 'utf8').split('\0')).toContain('ORT_DISABLE_TELEMETRY=1');
  });

  it('fails every pending call when it dies, and is replaced for the next', async () => {
    const runner = open();
    const before = await runner.embed(request);
    const [id] = runnerIds() as [number];
    process.kill(id, 'SIGSTOP');
    const pending = [runner.embed(request), runner.embed(request)].map((call) => call.catch((error) => error));
    await new Promise(setImmediate);
    process.kill(id, 'SIGKILL');
    for (const error of await Promise.all(pending)) {
      expect(error).toBeInstanceOf(RunnerError);
      expect(error.message).toMatch(/died \(SIGKILL\).*memory/);
    }
    expect(await runner.embed(request)).toEqual(before);
  });

  it('is replaced when it hangs, even if the call that met the hang was cancelled', async () => {
    const runner = open({ hangSeconds: 60 });
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    const before = await runner.embed(request);
    const [id] = runnerIds() as [number];
    process.kill(id, 'SIGSTOP');
    const stop = new AbortController();
    const [cancelled, waiting] = [stop.signal, undefined].map((signal) =>
      runner.embed(request, signal).catch((error) => error.message),
    );
    await new Promise(setImmediate);
    stop.abort(new Error('Replaced'));
    expect(await cancelled).toBe('Replaced');
    vi.advanceTimersByTime(60_000);
    expect(await waiting).toMatch(/hung for 60 s/);
    expect(await runner.embed(request)).toEqual(before);
  });

  it('lets its parent exit while it is idle', async () => {
    expect((await promisify(execFile)(process.execPath, parentProgram('.'))).stdout).toBe('ready\n');
    await vi.waitFor(() => expect(runnerIds()).toEqual([]), 30_000);
  });

  it('dies with a parent that is killed', async () => {
    const parent = spawn(process.execPath, parentProgram('.', 'setInterval(() => {}, 1000);'));
    await once(parent.stdout, 'data');
    expect(runnerIds()).toHaveLength(1);
    parent.kill('SIGKILL');
    await vi.waitFor(() => expect(runnerIds()).toEqual([]), 30_000);
  });

  it('says so when the package has no runtime for this platform', async () => {
    const root = join(home, 'package');
    for (const path of [
      'package.json',
      'dist/model-runner',
      'model-runner/graphs/backbones.json',
      'vendor/onnxruntime/dist',
      'vendor/onnxruntime/package.json',
    ]) {
      await cp(path, join(root, path), { recursive: true });
    }
    await symlink(resolve('node_modules'), join(root, 'node_modules'));
    const run = promisify(execFile)(process.execPath, parentProgram(root));
    await expect(run).rejects.toThrow(/RunnerError: ONNX Runtime does not load on \w+ \w+:.*DOCWREN_RUNNER_URL/);
  });

  it('runs from a folder that holds only the blockwise weights, as one from an older processor does', async () => {
    const older = join(home, 'older');
    const expected = await open({ home: older, env: { ...env, DOCWREN_KERNEL: 'blockwise' } }).embed(request);
    const shared = join(env.DOCWREN_MODELS, 'prepared');
    const made = existsSync(join(older, 'models')) ? join(older, 'models/prepared') : shared;
    const name = 'minilm-blockwise-0991ef42bea2';
    await cp(join(made, name), join(home, 'copy/prepared', name), { recursive: true });
    const offline = open({ home: join(home, 'newer'), env: { DOCWREN_MODELS: join(home, 'copy') } });
    expect(await offline.embed(request)).toEqual(expected);
  });

  it.each([
    [{ DOCWREN_KERNEL: 'fast' }, /rotated or blockwise/],
    [{ DOCWREN_THREADS: '0' }, /DOCWREN_THREADS is "0"/],
    [{ DOCWREN_MODELS: 'no-such-folder' }, /no-such-folder\) lacks/],
  ])('reports %o as a RunnerError', async (given, message) => {
    const call = open({ env: { ...env, ...given } }).embed(request);
    await expect(call).rejects.toBeInstanceOf(RunnerError);
    await expect(call).rejects.toThrow(message);
  });
});
