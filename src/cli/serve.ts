import { once } from 'node:events';
import { join } from 'node:path';
import { openRunner, type Progress } from '../../model-runner/client.ts';
import { readEnvironment } from '../app/environment.ts';
import { homeFolder } from '../config/index.ts';

/** Runs the GitHub App until SIGTERM or SIGINT. */
export async function run(): Promise<void> {
  // Before the heavy imports, so that a missing variable is reported at once.
  const config = readEnvironment(process.env);
  const { createLog, startService } = await import('../app/index.ts');
  const { SourceParser } = await import('../languages/index.ts');

  const log = createLog(config.logLevel);
  const cache = homeFolder('cache');
  const { DOCWREN_RUNNER_URL: url, DOCWREN_RUNNER_TOKEN: token } = process.env;
  let step = '';
  const onProgress = ({ label }: Progress) => {
    if (label !== step) log.info(label);
    step = label;
  };
  const runner = openRunner({ home: cache, url, token, onProgress });
  const parser = new SourceParser();

  const signalled = Promise.race([once(process, 'SIGTERM'), once(process, 'SIGINT')]);
  const folders = { home: homeFolder('data'), clones: join(cache, 'clones') };
  const service = await startService({ ...config, ...folders, log, runner, parser });
  await signalled;
  log.info('Stopping');
  await service.stop();
  await Promise.all([runner.close(), parser.close()]);
  // A job that outlasted the grace period is back in the queue, and must not go on here.
  process.exit(0);
}
