import type { Repository } from '../git/index.ts';

const NAMES = /^(main|master|trunk|dev|devel|develop|development|next|stable|staging|production|release)$/;
/** `release/1.2`, `release-v5.0`, `8.1.x`, `v2`, `7-0-stable`. */
const VERSIONS = /^((releases?|stable|support|maintenance)[/-]v?\d+|v\d+|\d+(?=\.|-\d))([.-](\d+|x))*(-stable)?$/;

/** By name: a branch's protection says little, since one rule can cover every branch. */
export function isLongLived(branch: string, defaultBranch: string): boolean {
  return branch === defaultBranch || NAMES.test(branch) || VERSIONS.test(branch);
}

/**
 * Whether all that `head` brings is already on long-lived branches, where it had its review. That also holds for a
 * merge prepared on a branch of its own, and never for new work on a fork's `main`.
 */
export async function onlyMerges(repository: Repository, head: string, base: string, defaultBranch: string) {
  const refs = await repository.git(['for-each-ref', '--format=%(objectname) %(refname:lstrip=2)', 'refs/heads']);
  const tips = refs.split('\n').flatMap((row) => {
    const [commit, branch = ''] = row.split(' ');
    return isLongLived(branch, defaultBranch) ? [commit] : [];
  });
  const input = [head, ...[base, ...tips].map((commit) => `^${commit}`), ''].join('\n');
  return (await repository.git(['rev-list', '--no-merges', '--max-count=1', '--stdin'], { input })) === '';
}
