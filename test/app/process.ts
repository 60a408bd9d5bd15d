import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { until } from './until.ts';

export const built = (path: string) => fileURLToPath(new URL(`../../dist/${path}`, import.meta.url));

export type Started = ReturnType<typeof start>;

/** Starts Node with nothing of this process's environment but its PATH. */
export function start(args: string[], cwd: string, env: Record<string, string>) {
  const child = spawn(process.execPath, args, { cwd, env: { PATH: process.env.PATH, ...env } });
  const output = { log: '', stdout: '' };
  child.stderr.on('data', (chunk) => {
    output.log += chunk;
  });
  child.stdout.on('data', (chunk) => {
    output.stdout += chunk;
  });
  const ended = once(child, 'close').then(([code]) => ({ code: code as number | null, ...output }));
  const says = (pattern: RegExp) =>
    until(() => {
      const found = pattern.exec(output.log)?.[1];
      if (!found && child.exitCode !== null) throw new Error(output.log);
      return found;
    });
  return {
    child,
    output,
    ended,
    /** Waits for a line of its log, and gives the pattern's group. */
    says,
    listening: () => says(/"url":"(.*?)"/),
    async kill(signal: NodeJS.Signals = 'SIGKILL') {
      child.kill(signal);
      return ended;
    },
  };
}

export function docwren(args: string[], home: string, env: Record<string, string> = {}): Started {
  return start([built('src/cli/main.js'), ...args], home, { DOCWREN_HOME: home, HOST: '127.0.0.1', PORT: '0', ...env });
}

export async function metric(url: string, series: string): Promise<number> {
  const rows = (await (await fetch(`${url}/metrics`)).text()).split('\n').filter((row) => row.startsWith(series));
  return rows.reduce((sum, row) => sum + Number(row.split(' ').at(-1)), 0);
}

/** A webhook is answered only once its job is stored, so an empty queue means that the job has run. */
export function idle(url: string, seconds?: number): Promise<unknown> {
  return until(async () => (await metric(url, 'docwren_jobs_unfinished')) === 0, seconds);
}
