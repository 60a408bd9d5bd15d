import { readFileSync } from 'node:fs';
import type { Machine } from '../../test/app/endurance/fleet.ts';

const TICKS_A_SECOND = 100;

const read = (pid: number | string | undefined, file: string) => readFileSync(`/proc/${pid}/${file}`, 'utf8');

/** The processor time of a process and of its children that have ended, such as git; and its peak memory. */
function usageOf(pid: number | string | undefined) {
  const ticks = read(pid, 'stat').split(') ')[1]?.split(' ').slice(11, 15) ?? [];
  const seconds = ticks.reduce((sum, each) => sum + Number(each), 0) / TICKS_A_SECOND;
  return { seconds, peakMb: Math.round(Number(/VmHWM:\s*(\d+)/.exec(read(pid, 'status'))?.[1]) / 1024) };
}

export function usage({ process: { child } }: Machine) {
  const isModel = (pid: string) => {
    try {
      return read(pid, 'cmdline').includes('model-runner/child/main.js');
    } catch {
      // A git that has just ended.
      return false;
    }
  };
  const model = read(child.pid, `task/${child.pid}/children`).split(' ').find(isModel);
  return { service: usageOf(child.pid), model: model ? usageOf(model) : { seconds: 0, peakMb: 0 } };
}
