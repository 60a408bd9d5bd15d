import { once } from 'node:events';
import { openRunner } from '../../model-runner/client.ts';
import { serveRunner } from '../../model-runner/server.ts';
import { homeFolder } from '../config/index.ts';
import { progressReporter } from './terminal/progress.ts';

/** Serves the model over HTTP until told to stop. */
export async function run({ host, port }: { host: string; port: number }): Promise<void> {
  const runner = openRunner({ home: homeFolder('cache'), onProgress: progressReporter().onProgress });
  const server = await serveRunner(runner, { host, port, token: process.env.DOCWREN_RUNNER_TOKEN });
  const stopping = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
  process.stderr.write(`Listening. Use it with DOCWREN_RUNNER_URL=${server.url}\n`);
  await stopping;
  await server.close();
  await runner.close();
}
