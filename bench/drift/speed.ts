import { resolve } from 'node:path';
import { languageOf } from '../../src/languages/index.ts';
import { attempt } from '../languages/shell.ts';
import { type Clone, withCheckout } from './clone.ts';

const FILES = 10;
const RUNS = 5;

/** Times the CLI, from start to exit, on the newest commit that changes ten source files. */
export async function speed(clone: Clone) {
  const log = await clone.repository.git([
    'log',
    '--no-merges',
    '-2000',
    '--name-only',
    '--format=%x00%H',
    'HEAD',
    '--',
  ]);
  const entries = log.split('\0').map((entry) => entry.split('\n').filter(Boolean));
  const [commit] = entries.find((lines) => lines.slice(1).filter(languageOf).length === FILES) ?? [];
  if (!commit) throw new Error(`No recent commit of ${clone.name} changes ${FILES} source files.`);
  const command = [process.execPath, resolve('dist/src/cli/main.js'), 'check', '--structure-only', '--base', 'HEAD^'];
  return withCheckout(clone, commit, async (cwd) => {
    const runs: number[][] = [];
    for (let run = 0; run < RUNS; run++) {
      // The shell's clock counts git's processor time too.
      const { status, stderr } = await attempt('bash', ['-c', 'TIMEFORMAT="%R %U %S"; time "$@"', '-', ...command], {
        cwd,
      });
      if (status !== 0 && status !== 1) throw new Error(stderr);
      const [wall = 0, user = 0, system = 0] = stderr.trim().split(/\s+/).slice(-3).map(Number);
      runs.push([wall, user + system]);
    }
    const median = (at: number) =>
      runs
        .map((run) => run[at] as number)
        .sort((a, b) => a - b)
        [RUNS >> 1]?.toFixed(2);
    return { commit: commit.slice(0, 8), seconds: median(0), processorSeconds: median(1) };
  });
}
