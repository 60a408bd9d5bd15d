import { access, constants, lstat } from 'node:fs/promises';
import { join } from 'node:path';
import { writeAllWhole } from '../../../model-runner/write-whole.ts';
import { UserError } from '../../errors.ts';
import { type Repository, type Tree, WorkingTree } from '../../git/index.ts';
import type { Edit } from '../../languages/index.ts';
import { applyEdits } from '../../review/edit/edits.ts';
import { groupBy } from '../../review/group-by.ts';
import { type Suggestion, takenInBulk } from '../../review/report.ts';

/** The working tree, holding each file as it was first read, so that every edit refers to one version of it. */
export class PinnedTree extends WorkingTree {
  readonly #read = new Map<string, Promise<Buffer | null>>();

  override bytes(path: string): Promise<Buffer | null> {
    const bytes = this.#read.get(path) ?? super.bytes(path);
    this.#read.set(path, bytes);
    return bytes;
  }
}

export interface EditedFile {
  path: string;
  /** With its byte order mark, if it has one. Null for a file that the edits create. */
  text: string | null;
  edits: Edit[];
}

/** What `--write` and a patch change. */
export function editedFiles(tree: Tree, suggestions: Suggestion[]): Promise<EditedFile[]> {
  return byFile(tree, takenInBulk(suggestions));
}

function byFile(tree: Tree, suggestions: Suggestion[]): Promise<EditedFile[]> {
  const edits = suggestions.flatMap(({ path, edit }) => (edit ? [{ path, ...edit }] : []));
  const files = [...groupBy(edits, ({ path }) => path)].sort(([a], [b]) => (a < b ? -1 : 1));
  return Promise.all(
    files.map(async ([path, edits]) => ({ path, text: (await tree.bytes(path))?.toString() ?? null, edits })),
  );
}

/** Replaces each file in one step, keeping its mode. If one has changed since it was read, or has no room, none is written. */
export async function writeFiles(repository: Repository, files: EditedFile[]): Promise<void> {
  const tree = new WorkingTree(repository);
  for (const file of files) await checkWritable(repository, tree, file);
  await writeAllWhole(
    files.map(({ path, text, edits }) => ({ path: join(repository.root, path), data: applyEdits(text ?? '', edits) })),
  );
}

/** Writes suggestions one at a time, though all of their lines refer to each file as it was first read. */
export class TakenEdits {
  readonly #taken: Suggestion[] = [];

  constructor(
    private readonly repository: Repository,
    private readonly original: PinnedTree,
  ) {}

  async add(suggestion: Suggestion): Promise<void> {
    const pathOf = ({ path, edit }: Suggestion) => edit?.path ?? path;
    const earlier = this.#taken.filter((other) => pathOf(other) === pathOf(suggestion));
    for (const { path, text, edits } of await byFile(this.original, [...earlier, suggestion])) {
      const asLeft = earlier.length > 0 ? applyEdits(text ?? '', edits.slice(0, -1)) : text;
      await checkWritable(this.repository, new WorkingTree(this.repository), { path, text: asLeft, edits });
      await writeAllWhole([{ path: join(this.repository.root, path), data: applyEdits(text ?? '', edits) }]);
    }
    this.#taken.push(suggestion);
  }
}

async function checkWritable(repository: Repository, tree: Tree, { path, text }: EditedFile): Promise<void> {
  const file = join(repository.root, path);
  const now = await tree.bytes(path);
  // Where a new file is to go there must be nothing at all, not even a link.
  const isSame = text === null ? !(await lstat(file).catch(() => null)) : now?.equals(Buffer.from(text));
  if (!isSame)
    throw new UserError(`${path} changed while docwren was working, so nothing was written.`, 'Run it again.');
  if (text === null) return;
  await access(file, constants.W_OK).catch((cause) => {
    if (cause.code === 'ENOENT') {
      const remedy = 'Add its folder with `git sparse-checkout add`, or leave it out.';
      throw new UserError(`${path} is outside the sparse checkout, so nothing was written.`, remedy, { cause });
    }
    throw new UserError(`${path} is read-only, so nothing was written.`, 'Make it writable, or leave it out.', {
      cause,
    });
  });
}
