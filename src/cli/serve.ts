import { join } from 'node:path';
import { openRunner, type Progress } from '../../model-runner/client.ts';
import { namesAnApp, readEnvironment, readServiceSettings } from '../app/environment.ts';
import type { Role } from '../app/index.ts';
import { createLog } from '../app/log.ts';
import { withSavedCredentials } from '../app/saved-credentials.ts';
import { homeFolder } from '../config/index.ts';
import { UserError } from '../errors.ts';
import { toldToStop } from './terminal/signals.ts';

/** Runs the GitHub App until SIGTERM or SIGINT. With no credentials, it first leads through registering one. */
export async function run({ role, concurrency }: { role: Role; concurrency: number }): Promise<void> {
  const [home, cache] = [homeFolder('data'), homeFolder('cache')];
  let env = withSavedCredentials(process.env, home);
  const settings = readServiceSettings(env);
  if (role !== 'all' && !settings.databaseUrl) {
    throw new UserError(`--role ${role} needs a database that other processes can share.`, 'Set DATABASE_URL.');
  }
  const log = createLog(settings.logLevel);
  const signalled = toldToStop();

  if (!namesAnApp(env) && role !== 'worker') {
    const { setUp } = await import('../app/setup/index.ts');
    // Whatever the level, since without this link nothing can be done.
    const port = await Promise.race([setUp(settings, home, createLog('info')), signalled]);
    if (port === null) process.exit(0);
    env = { ...withSavedCredentials(process.env, home), PORT: String(port) };
  }
  // Before the heavy imports, so that a missing variable is reported at once.
  const config = readEnvironment(env);
  const { startService } = await import('../app/index.ts');
  const { SourceParser } = await import('../languages/index.ts');

  let step = '';
  const onProgress = ({ label }: Progress) => {
    if (label !== step) log.info(label);
    step = label;
  };
  const { DOCWREN_RUNNER_URL: url, DOCWREN_RUNNER_TOKEN: token } = env;
  const onNotice = (text: string) => log.info(text);
  const runner = openRunner({ home: cache, url, token, onProgress, onNotice, givesWay: role === 'all' });
  const parser = new SourceParser();
  const clones = join(cache, 'clones');
  const service = await startService({ ...config, role, concurrency, home, clones, log, runner, parser });
  await signalled;
  log.info('Stopping');
  await service.stop();
  await Promise.all([runner.close(), parser.close()]);
  // A job that outlasted the grace period is back in the queue, and must not go on here.
  process.exit(0);
}
