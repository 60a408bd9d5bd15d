import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';

const TICKS_A_SECOND = 100;

/** Runs the built CLI. Its processor time includes the model's process and git. */
export async function measure(cwd: string, args: string[], env: Record<string, string> = {}) {
  const [start, before] = [performance.now(), endedSeconds()];
  const cli = spawn(process.execPath, [resolve('dist/src/cli/main.js'), ...args], {
    cwd,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const peaks = { cliMb: 0, runnerMb: 0 };
  const sampler = setInterval(() => {
    peaks.cliMb = Math.max(peaks.cliMb, peakMb(cli.pid));
    peaks.runnerMb = Math.max(peaks.runnerMb, ...childrenOf(cli.pid).map(peakMb));
  }, 100);
  const [output, [code]] = await Promise.all([text(cli.stdout), once(cli, 'close')]);
  clearInterval(sampler);
  if (code !== 0) throw new Error(`docwren ${args[0]} failed.`);
  return { output, wall: (performance.now() - start) / 1000, processor: endedSeconds() - before, ...peaks };
}

export function peakMb(pid: number | string | undefined): number {
  return Math.round(Number(/VmHWM:\s*(\d+)/.exec(proc(`${pid}/status`))?.[1] ?? 0) / 1024);
}

/** What a process and all below it hold now. A page that several share counts for each. */
export function residentMb(pid: number | string | undefined): number {
  const own = Math.round(Number(/VmRSS:\s*(\d+)/.exec(proc(`${pid}/status`))?.[1] ?? 0) / 1024);
  return childrenOf(pid).reduce((sum, child) => sum + residentMb(child), own);
}

/** The model's process, of which this one must have just one. */
export function runnerProcess(): string {
  const found = childrenOf(process.pid).find((pid) => proc(`${pid}/cmdline`).includes('child/main.js'));
  if (!found) throw new Error('The runner has no process here.');
  return found;
}

/** The processor time of a process itself. */
export const secondsOf = (pid: string) => secondsAt(pid, 11);

/** The processor time of this process's children that have ended. */
export const endedSeconds = () => secondsAt('self', 13);

function secondsAt(pid: string, field: number): number {
  const ticks = proc(`${pid}/stat`).split(') ')[1]?.split(' ') ?? [];
  return (Number(ticks[field]) + Number(ticks[field + 1])) / TICKS_A_SECOND;
}

function childrenOf(pid: number | string | undefined): string[] {
  return proc(`${pid}/task/${pid}/children`).split(' ').filter(Boolean);
}

/** Empty once the process has gone. */
function proc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}
