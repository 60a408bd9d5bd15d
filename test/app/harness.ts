import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { vi } from 'vitest';
import type { Runner } from '../../model-runner/protocol.ts';
import { readEnvironment } from '../../src/app/environment.ts';
import { createLog, startService } from '../../src/app/index.ts';
import { SourceParser } from '../../src/languages/index.ts';
import { GitHubStandIn } from '../github-stand-in/index.ts';

/** A Python function that is worth a comment, and unlike any of another name. */
export function python(name: string, doc = ''): string {
  return `def ${name}(items):
${doc && `    """${doc}"""\n`}    ${name}_kept = [item.${name}_value for item in items if item.${name}_ok]
    ${name}_kept.sort(key=${name}_order)
    return ${name}_kept
`;
}

export function typescript(name: string): string {
  return `export function ${name}(items: Item[]) {
  const ${name}Kept = items.filter((item) => item.${name}Ok);
  ${name}Kept.sort(${name}Order);
  return ${name}Kept;
}
`;
}

export async function metric(url: string, series: string): Promise<number> {
  const rows = (await (await fetch(`${url}/metrics`)).text()).split('\n').filter((row) => row.startsWith(series));
  return rows.reduce((sum, row) => sum + Number(row.split(' ').at(-1)), 0);
}

/** A webhook is answered only once its job is stored, so an empty queue means that the job has run. */
export function idle(url: string, timeout = 60_000): Promise<unknown> {
  const isIdle = async () => (await metric(url, 'docwren_jobs_unfinished')) === 0;
  return vi.waitUntil(isIdle, { timeout, interval: 300 });
}

export type Harness = Awaited<ReturnType<typeof startHarness>>;

/** The whole service in this process, installed on a stand-in. */
export async function startHarness(runner: Runner) {
  const github = await GitHubStandIn.start();
  const home = await mkdtemp(join(tmpdir(), 'docwren-service-'));
  const parser = new SourceParser();
  const logged: string[] = [];
  const service = await startService({
    ...readEnvironment({ ...github.environment, HOST: '127.0.0.1', PORT: '0' }),
    home,
    clones: join(home, 'clones'),
    log: createLog('trace', { write: (line) => logged.push(line) }),
    runner,
    parser,
    retrySeconds: 1,
  });
  github.app.webhookUrl = `${service.url}/api/github/webhooks`;

  let seen = 0;
  return {
    github,
    home,
    logged,
    url: service.url,
    /** Waits for the queue to empty, and gives the outcomes of the attempts since the last call. */
    async outcomes(): Promise<string[]> {
      await idle(service.url);
      const lines = logged.slice(seen).map((line) => JSON.parse(line));
      seen = logged.length;
      return lines.flatMap(({ outcome }) => outcome ?? []);
    },
    async stop() {
      await service.stop();
      await Promise.all([parser.close(), github.close(), rm(home, { recursive: true, force: true })]);
    },
  };
}
