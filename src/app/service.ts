import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type Logger, Probot, ProbotOctokit } from 'probot';
import { UserError } from '../errors.ts';
import { fetchWithTimeout, GitHubApp } from '../github/index.ts';
import { type JobEvent, JobQueue, type Services } from '../jobs/index.ts';
import { openDatabase } from '../store/index.ts';
import type { ServiceConfig } from './environment.ts';
import { listen } from './handlers.ts';
import { createHttpServer, WEBHOOK_PATH } from './http.ts';
import { Metrics } from './metrics.ts';

export interface ServiceOptions extends ServiceConfig, Pick<Services, 'runner' | 'parser' | 'clones'> {
  /** The folder for the embedded database. */
  home: string;
  log: Logger;
  retrySeconds?: number;
}

export interface Service {
  url: string;
  /** Stops listening, lets running jobs end, and closes the database. The runner and parser stay the caller's. */
  stop(): Promise<void>;
}

/** Starts the web side and the workers. It needs neither GitHub nor the model until the first job. */
export async function startService(options: ServiceOptions): Promise<Service> {
  const { log, runner, parser, clones, retrySeconds } = options;
  const closers: (() => Promise<unknown>)[] = [];
  const stop = async () => {
    for (const close of closers.splice(0).reverse()) await close();
  };

  try {
    const database = await openDatabase({ url: options.databaseUrl, home: options.home });
    closers.push(() => database.close());
    const queue = await JobQueue.open(database, { retrySeconds, onError: (err) => log.error({ err }, 'Queue error') });
    closers.push(() => queue.stop());

    const probot = await createProbot(options).ready();
    listen(probot, queue);
    const metrics = new Metrics(queue);
    const server = createHttpServer(probot, metrics, log);
    const url = await bind(server, options);
    closers.push(() => close(server));

    const github = new GitHubApp(probot, options.apiUrl);
    await queue.startWorkers({ github, database, runner, parser, clones }, (event) => {
      metrics.countJob(event);
      logJob(log, event);
    });
    log.info({ url, database: database.backend }, `Listening for webhooks at ${url}${WEBHOOK_PATH}`);
    return { url, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

function createProbot({ appId, privateKey, webhookSecret, apiUrl, log }: ServiceOptions): Probot {
  // Its Octokit only asks for tokens, and the queue does the waiting and retrying.
  const off = { enabled: false };
  const Octokit = ProbotOctokit.defaults((given: object) => ({ ...given, throttle: off, retry: off }));
  const request = { fetch: fetchWithTimeout };
  return new Probot({ appId, privateKey, secret: webhookSecret, baseUrl: apiUrl, log, Octokit, request });
}

async function bind(server: Server, { host, port }: ServiceConfig): Promise<string> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (cause) {
    const problem = `Cannot listen on ${host}, port ${port}: ${(cause as Error).message}.`;
    throw new UserError(problem, 'Set HOST and PORT to an address of this machine that is free.', { cause });
  }
  return `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
}

/** Deliveries under way get their answer, but a client that dawdles cannot hold the process. */
async function close(server: Server): Promise<void> {
  const deadline = setTimeout(() => server.closeAllConnections(), 3000);
  await once(server.close(), 'close');
  clearTimeout(deadline);
}

function logJob(log: Logger, { queue, job, seconds, end }: JobEvent): void {
  const facts = { queue, repositoryId: job.repositoryId, number: job.number, seconds: Number(seconds.toFixed(2)) };
  if (end.outcome === 'failed') log.error({ ...facts, outcome: end.outcome, err: end.error }, 'Job failed');
  else log.info({ ...facts, ...end }, 'Job done');
}
