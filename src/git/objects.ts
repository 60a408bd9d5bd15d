import { UserError } from '../errors.ts';
import type { Repository } from './repository.ts';
import { GitError } from './run-git.ts';

const lines = (ids: string[]) => ids.map((id) => `${id}\n`).join('');

/** The sizes of those blobs that the repository holds, or can fetch. */
export async function blobSizes(repository: Repository, ids: string[]): Promise<Map<string, number>> {
  await fetchObjects(repository, await unfetchedObjects(repository, ids));
  return heldSizes(repository, ids);
}

/** In a partial clone, git would fetch each blob that it lacks alone, so `ids` must have none of those. */
export async function heldSizes(repository: Repository, ids: string[]): Promise<Map<string, number>> {
  if (ids.length === 0) return new Map();
  const args = ['cat-file', '--buffer', '--batch-check=%(objectname) %(objectsize)'];
  const output = await repository.git(args, { input: lines(ids) });
  return new Map([...output.matchAll(/^(\w+) (\d+)$/gm)].map(([, id = '', size]) => [id, Number(size)]));
}

/** Those of the blobs or trees that a partial clone has yet to fetch. Asking fetches nothing. */
export async function unfetchedObjects(repository: Repository, ids: string[]): Promise<string[]> {
  if (ids.length === 0 || (await repository.layout()).promisors.length === 0) return [];
  const options = ['--no-object-names', '--filter=tree:0', '--missing=allow-any', '--ignore-missing', '--stdin'];
  const held = new Set(
    (await repository.git(['rev-list', '--objects', ...options], { input: lines(ids) })).split('\n'),
  );
  return [...new Set(ids)].filter((id) => !held.has(id));
}

/** Makes the request that git would make for each object, once for them all. */
export async function fetchObjects(repository: Repository, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  const alone = ['--no-tags', '--no-write-fetch-head', '--recurse-submodules=no', '--no-auto-gc', '--quiet'];
  let refusal = '';
  for (const remote of (await repository.layout()).promisors) {
    try {
      const args = ['fetch', ...alone, '--filter=blob:none', '--stdin', '--', remote];
      await repository.git(args, { input: lines(ids), config: ['fetch.negotiationAlgorithm=noop'] });
      return;
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      refusal = `"${remote}" failed: ${error.stderr.trim().split('\n')[0]}`;
    }
  }
  throw new UserError(
    `This partial clone lacks files that docwren must read, and the fetch from ${refusal}.`,
    'Run it again where `git fetch` works without a prompt.',
  );
}
