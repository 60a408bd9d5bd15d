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
    const children = proc(`${cli.pid}/task/${cli.pid}/children`).split(' ').filter(Boolean);
    peaks.runnerMb = Math.max(peaks.runnerMb, ...children.map(peakMb));
  }, 100);
  const [output, [code]] = await Promise.all([text(cli.stdout), once(cli, 'close')]);
  clearInterval(sampler);
  if (code !== 0) throw new Error(`docwren ${args[0]} failed.`);
  return { output, wall: (performance.now() - start) / 1000, processor: endedSeconds() - before, ...peaks };
}

export function peakMb(pid: number | string | undefined): number {
  return Math.round(Number(/VmHWM:\s*(\d+)/.exec(proc(`${pid}/status`))?.[1] ?? 0) / 1024);
}

/** The model's process, of which this one must have just one. */
export function runnerProcess(): string {
  const children = proc(`self/task/${process.pid}/children`).split(' ');
  const found = children.find((pid) => pid && proc(`${pid}/cmdline`).includes('child/main.js'));
  if (!found) throw new Error('The runner has no process here.');
  return found;
}

/** The processor time of a process itself. */
export const secondsOf = (pid: string) => secondsAt(pid, 11);

/** The processor time of this process's children that have ended. */
const endedSeconds = () => secondsAt('self', 13);

function secondsAt(pid: string, field: number): number {
  const ticks = proc(`${pid}/stat`).split(') ')[1]?.split(' ') ?? [];
  return (Number(ticks[field]) + Number(ticks[field + 1])) / TICKS_A_SECOND;
}

/** Empty once the process has gone. */
function proc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}
