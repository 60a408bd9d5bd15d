import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { lock } from 'proper-lockfile';
import { stringify } from 'yaml';
import { withWorkspace } from '../../src/cli/local/workspace.ts';
import { SETTINGS_PATH } from '../../src/config/index.ts';
import { UserError } from '../../src/errors.ts';
import { blobSizes, CommitTree, type Repository } from '../../src/git/index.ts';
import type { Workspace } from '../../src/review/index.ts';
import { emptyFolder } from '../languages/cache.ts';
import { run } from '../languages/shell.ts';

const STALE_LOCK_SECONDS = 60;

/**
 * Lends the command line's workspace on one work tree that borrows the objects of all the clones. So one model serves
 * every commit, no clone is written to, and no project's own settings apply.
 */
export async function withScratch(
  folder: string,
  clones: Repository[],
  settings: object,
  use: (workspace: Workspace) => Promise<void>,
): Promise<void> {
  await mkdir(folder, { recursive: true });
  const release = await lock(folder, { stale: 1000 * STALE_LOCK_SECONDS }).catch((cause) => {
    const remedy = `Wait for it, or for ${STALE_LOCK_SECONDS} seconds if it was killed.`;
    throw new UserError('Another round is playing these clones.', remedy, { cause });
  });
  try {
    await run('git', ['init', '--quiet', '--template=', await emptyFolder(folder)]);
    const objects = await Promise.all(
      clones.map((clone) => clone.git(['rev-parse', '--path-format=absolute', '--git-path', 'objects'])),
    );
    await write(folder, { '.git/objects/info/alternates': objects.join(''), [SETTINGS_PATH]: stringify(settings) });
    await withWorkspace(use, { cwd: folder });
  } finally {
    await emptyFolder(folder);
    await release();
  }
}

/** Makes a commit, with some files replaced, the uncommitted work on its first parent. */
export async function layOut(scratch: Repository, commit: string, replaced: Record<string, string>): Promise<void> {
  await scratch.git(['update-ref', '--no-deref', 'HEAD', `${commit}^`]);
  await scratch.git(['read-tree', '--reset', commit]);
  await scratch.git(['clean', '-ffdxq']);
  // A clone may lack its largest files, which would fail a plain checkout.
  const blobs = await new CommitTree(scratch, commit).blobs();
  const held = await blobSizes(
    scratch,
    [...blobs.values()].map(({ id }) => id),
  );
  const absent = [...blobs].flatMap(([path, { id }]) => (held.has(id) ? [] : path));
  await scratch.git(['update-index', '--skip-worktree', '--', ...absent]);
  await scratch.git(['checkout-index', '--all', '--force', '--index']);
  await write(scratch.root, replaced);
}

async function write(folder: string, files: Record<string, string>): Promise<void> {
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), text);
  }
}
