import type { Repository } from './repository.ts';
import { GitError } from './run-git.ts';
import type { Match } from './tree.ts';

/** These undo whatever the user's config would add. */
const PLAIN = ['-z', '-I', '--no-color', '--no-line-number', '--no-column', '--no-textconv', '--no-recurse-submodules'];

/** Searches `where`, which is a commit, `--cached` or `--untracked`. */
export async function grep(repository: Repository, options: string[], where: string): Promise<Match[]> {
  const output = await repository.git(['grep', ...PLAIN, ...options, where, '--']).catch((error) => {
    // Finding nothing is a failure to git. A clone may also lack its largest files, which hold no source.
    if (error instanceof GitError && /^(?:error: .*: unable to read \w+\n)*$/.test(error.stderr)) return '';
    throw error;
  });
  const prefix = where.startsWith('--') ? 0 : where.length + 1;
  const rows = output.matchAll(options.includes('-l') ? /([^\0]*)\0/g : /([^\0]*)\0([^\n]*)\n/g);
  return [...rows].map(([, path = '', text = '']) => ({ path: path.slice(prefix), text }));
}
