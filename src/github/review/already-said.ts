import { changedFiles, type Repository } from '../../git/index.ts';
import { suggestionId, type Target } from '../../review/index.ts';
import { markerOf } from '../markers.ts';
import type { OwnReview } from '../pull-request.ts';

/**
 * For the id of each thing that our reviews have said, its ids under every name that its file has had since. The
 * record is read from the reviews' bodies, which, unlike their comments, nobody can delete.
 */
export async function alreadySaid(reviews: OwnReview[], repository: Repository, target: Target, head: string) {
  const ids = new Map<string, string[]>();
  const present = new Set(await target.head.paths());
  const basePaths = new Map(target.files.flatMap(({ path, oldPath }) => (path ? [[path, oldPath ?? path]] : [])));

  for (const { body, commit } of reviews) {
    const marker = markerOf(body);
    if (marker?.kind !== 'review') continue;
    const anyGone = marker.said.some(({ about }) => about && !present.has(about.path));
    const reviewed = anyGone && commit ? await repository.resolve(commit) : null;
    const since = reviewed ? await changedFiles(repository, reviewed, head) : [];

    for (const { id, about } of marker.said) {
      ids.set(id, [id]);
      if (!about) continue;
      const now = present.has(about.path) ? about.path : since.find(({ oldPath }) => oldPath === about.path)?.path;
      // When git cannot tell where a file went, a symbol of that name in any changed file is taken for the same one.
      for (const path of now ? [now] : basePaths.keys()) {
        ids.get(id)?.push(suggestionId(basePaths.get(path) ?? path, about.key, about.reason));
      }
    }
  }
  return ids;
}
