import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { lock } from 'proper-lockfile';
import { Repository } from '../git/index.ts';
import type { Access } from './access.ts';

/** Brings a bare clone under `folder` up to date with every branch, and with one pull request's head. */
export async function fetchPullRequest(folder: string, access: Access, number: number): Promise<Repository> {
  const directory = join(folder, `${access.repository.id}.git`);
  await mkdir(directory, { recursive: true, mode: 0o700 });
  // Two fetches into one repository fight over its refs.
  const unlock = await lock(directory, { stale: 60_000, retries: { retries: 2400, factor: 1, minTimeout: 250 } });
  try {
    const repository = await Repository.createBare(directory);
    const refspecs = ['+refs/heads/*:refs/heads/*', `+refs/pull/${number}/head:refs/pull/${number}/head`];
    const options = ['--quiet', '--prune', '--no-tags', '--no-recurse-submodules'];
    await repository.git(['fetch', ...options, '--', access.repository.cloneUrl, ...refspecs], { env: gitEnv(access) });
    return repository;
  } finally {
    await unlock();
  }
}

/** Settings through the environment, which, unlike arguments and remotes, other users and the disk do not see. */
function gitEnv({ token, repository }: Access): Record<string, string> {
  const credentials = Buffer.from(`x-access-token:${token}`).toString('base64');
  const settings = Object.entries({
    [`http.${repository.cloneUrl}.extraHeader`]: `Authorization: Basic ${credentials}`,
    'http.followRedirects': 'false',
    // Gives up on a connection that has stalled for two minutes.
    'http.lowSpeedLimit': '1',
    'http.lowSpeedTime': '120',
    // A refused token must not be followed by the credentials of whoever runs the service.
    'credential.helper': '',
    // Housekeeping stays under our lock.
    'gc.autoDetach': 'false',
  });
  const variables = settings.flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${index}`, key],
    [`GIT_CONFIG_VALUE_${index}`, value],
  ]);
  return { GIT_CONFIG_COUNT: String(settings.length), ...Object.fromEntries(variables) };
}
