import type { Stats } from 'node:fs';
import { lstat, readFile, readlink } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { type Attributes, checkAttributes, sparingly } from './attributes.ts';
import { grep } from './grep.ts';
import type { Repository } from './repository.ts';
import { fields } from './run-git.ts';
import { StagedTree } from './stored-tree.ts';
import { type Match, Tree } from './tree.ts';

/** The files on disk that git tracks or would offer to track, and those that a sparse checkout leaves off the disk. */
export class WorkingTree extends Tree {
  #known: Promise<string[]> | undefined;
  #checkedOut: Promise<string[]> | undefined;
  #sparse: Promise<StagedTree | null> | undefined;
  readonly #folders = new Map<string, Promise<Stats | null>>();
  readonly #attributes = sparingly(
    (paths, names) => checkAttributes(this.repository, paths, names),
    () => this.#knownToGit(),
  );

  constructor(private readonly repository: Repository) {
    super();
  }

  async paths(): Promise<string[]> {
    const [onDisk, left] = await Promise.all([this.checkedOut(), this.#leftOff()]);
    return left ? [...new Set([...onDisk, ...(await left.paths())])].sort() : onDisk;
  }

  /** Those of its paths that are on the disk. */
  checkedOut(): Promise<string[]> {
    this.#checkedOut ??= this.#knownToGit().then(async (paths) => {
      const statuses = await Promise.all(paths.map((path) => this.#status(path)));
      return paths.filter((_, at) => statuses[at]?.isFile());
    });
    return this.#checkedOut;
  }

  async size(path: string): Promise<number | null> {
    const status = await this.#status(path);
    if (!status) return (await this.#leftOff())?.size(path) ?? null;
    return status.isFile() ? status.size : null;
  }

  async bytes(path: string): Promise<Buffer | null> {
    const status = await this.#status(path);
    if (!status) return (await this.#leftOff())?.bytes(path) ?? null;
    return status.isFile() ? readFile(join(this.repository.root, path)) : null;
  }

  attributes(paths: string[], names: string[]): Promise<Attributes> {
    return this.#attributes(paths, names);
  }

  override async link(path: string): Promise<string | null> {
    const status = await this.#status(path);
    if (!status) return (await this.#leftOff())?.link(path) ?? null;
    return status.isSymbolicLink() ? readlink(join(this.repository.root, path)) : null;
  }

  override async unfetched(): Promise<Set<string>> {
    return (await this.#leftOff())?.unfetched() ?? new Set();
  }

  override async prefetch(paths: string[]): Promise<void> {
    await (await this.#leftOff())?.prefetch(paths);
  }

  override async grep(options: string[]): Promise<Match[] | null> {
    const left = await this.#leftOff();
    const staged = left ? await left.grep(options) : [];
    if (!staged) return null;
    const blobs = await left?.blobs();
    return [...(await grep(this.repository, options, '--untracked')), ...staged.filter(({ path }) => blobs?.has(path))];
  }

  /**
   * Null when nothing is there, or a link leads to it. `realpath` cannot tell: where the disk ignores case or
   * composes accents its own way, it gives another spelling than git's.
   */
  async #status(path: string): Promise<Stats | null> {
    if (posix.basename(path) === '..') return null;
    const folder = posix.dirname(path);
    if (folder !== '.' && folder !== path) {
      const status = this.#folders.get(folder) ?? this.#status(folder);
      this.#folders.set(folder, status);
      if (!(await status)?.isDirectory()) return null;
    }
    return lstat(join(this.repository.root, path)).catch((error: NodeJS.ErrnoException) =>
      ['ENOENT', 'ENOTDIR', 'ELOOP'].includes(error.code ?? '') ? null : Promise.reject(error),
    );
  }

  #leftOff(): Promise<StagedTree | null> {
    const { repository } = this;
    this.#sparse ??= repository.layout().then(({ isSparse }) => (isSparse ? new StagedTree(repository, true) : null));
    return this.#sparse;
  }

  #knownToGit(): Promise<string[]> {
    this.#known ??= this.repository
      .git(['ls-files', '-z', '--cached', '--others', '--exclude-standard'])
      .then((output) => [...new Set(fields(output))].sort());
    return this.#known;
  }
}
