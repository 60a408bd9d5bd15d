import { lstat, realpath } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { UserError } from '../../errors.ts';
import type { Repository } from '../../git/index.ts';
import { changeBetween, narrowed, stagedChange, type Target, wholeTree } from '../../review/change/target.ts';

/** What the command line asks to look at. Paths beside `--base` narrow the change. */
export async function targetOf(
  repository: Repository,
  paths: string[],
  base: string | undefined,
  cwd = '.',
): Promise<Target> {
  await repository.head();
  if (paths.length === 0) return changeBetween(repository, base ?? (await repository.defaultBranch()), null);
  const inside = await Promise.all(paths.map((path) => fromRoot(repository, cwd, path)));
  return narrowed(
    base === undefined ? await wholeTree(repository) : await changeBetween(repository, base, null),
    inside,
  );
}

/** What the next commit would change, within the paths if there are any. */
export async function stagedTargetOf(repository: Repository, paths: string[], base = 'HEAD'): Promise<Target> {
  const inside = await Promise.all(paths.map((path) => fromRoot(repository, '.', path)));
  return narrowed(await stagedChange(repository, base), paths.length > 0 ? inside : ['']);
}

async function fromRoot({ root }: Repository, cwd: string, path: string): Promise<string> {
  const absolute = resolve(cwd, path);
  const status = await lstat(absolute).catch((cause) => {
    throw new UserError(`There is no file or folder "${path}".`, 'Check its spelling; for a revision, use `--base`.', {
      cause,
    });
  });
  // A link that is itself the path stays unresolved, and so matches no file.
  const real = status.isSymbolicLink()
    ? join(await realpath(dirname(absolute)), basename(absolute))
    : await realpath(absolute);
  const inside = relative(root, real);
  if (inside.split(sep)[0] === '..' || isAbsolute(inside)) {
    throw new UserError(
      `"${path}" is outside the repository at ${root}.`,
      'Run docwren in the repository that holds it.',
    );
  }
  return inside.replaceAll(sep, '/');
}
