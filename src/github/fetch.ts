import { mkdir, rm } from 'node:fs/promises';
import { GitError, Repository } from '../git/index.ts';
import type { Access } from './access.ts';

/** What a crash or a full disk leaves in a clone, and no later fetch mends. */
const DAMAGE =
  /\.lock'|could not lock|corrupt|bad object|bad config|is empty|broken|not a git repo|necessary objects|different hash/i;

/** Brings a bare clone up to date with every branch, and with one pull request's head. A damaged one is made again. */
export async function fetchInto(directory: string, access: Access, pull: number | null): Promise<Repository> {
  const fetch = async () => {
    await mkdir(directory, { recursive: true, mode: 0o700 });
    const repository = await Repository.createBare(directory);
    const refspecs = ['refs/heads/*', ...(pull ? [`refs/pull/${pull}/head`] : [])].map((ref) => `+${ref}:${ref}`);
    const options = ['--quiet', '--prune', '--no-tags', '--no-recurse-submodules'];
    await repository.git(['fetch', ...options, '--', access.repository.cloneUrl, ...refspecs], { env: gitEnv(access) });
    return repository;
  };
  return fetch().catch(async (error) => {
    if (!(error instanceof GitError && DAMAGE.test(error.stderr))) throw error;
    await rm(directory, { recursive: true, force: true });
    return fetch();
  });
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
