import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import { UserError } from '../errors.ts';
import { type Attributes, checkAttributes, sparingly } from './attributes.ts';
import { grep } from './grep.ts';
import { fetchObjects, heldSizes, unfetchedObjects } from './objects.ts';
import type { Repository } from './repository.ts';
import { fields } from './run-git.ts';
import { type Match, Tree } from './tree.ts';

export interface Blob {
  id: string;
  /** Infinite while the clone lacks it. */
  size: number;
}

interface Entry {
  mode: string;
  id: string;
  path: string;
}

interface Listing {
  blobs: Map<string, Blob>;
  links: Map<string, string>;
  unfetched: Set<string>;
}

export function isRegularFile(mode: string): boolean {
  return mode.startsWith('100');
}

const kindOf = (path: string) => posix.extname(path) || posix.basename(path);

/** A tree whose files are in git's store of objects, or, in a partial clone, can be fetched into it. */
abstract class StoredTree extends Tree {
  #listing: Promise<Listing> | undefined;
  #fetching: Promise<void> = Promise.resolve();
  readonly #attributes = sparingly(
    async (paths, names) => {
      const files = (await this.paths()).filter((path) => posix.basename(path) === '.gitattributes');
      await this.prefetch(files);
      return this.askAttributes(paths, names, files.length > 0);
    },
    () => this.paths(),
  );

  constructor(
    protected readonly repository: Repository,
    /** How `git grep` names it. */
    private readonly where: string,
  ) {
    super();
  }

  protected abstract entries(): Promise<Entry[]>;
  protected abstract askAttributes(paths: string[], names: string[], hasFiles: boolean): Promise<Attributes>;

  async blobs(): Promise<Map<string, Blob>> {
    return (await this.#listed()).blobs;
  }

  async paths(): Promise<string[]> {
    return [...(await this.blobs()).keys()];
  }

  async size(path: string): Promise<number | null> {
    return (await this.#blob(path))?.size ?? null;
  }

  async bytes(path: string): Promise<Buffer | null> {
    const blob = await this.#blob(path);
    return blob ? this.repository.readBlob(blob.id) : null;
  }

  attributes(paths: string[], names: string[]): Promise<Attributes> {
    return this.#attributes(paths, names);
  }

  override async link(path: string): Promise<string | null> {
    const id = (await this.#listed()).links.get(path);
    return id ? (await this.repository.readBlob(id)).toString() : null;
  }

  override async unfetched(): Promise<Set<string>> {
    return (await this.#listed()).unfetched;
  }

  override async prefetch(paths: string[]): Promise<void> {
    if (paths.length > 0 && (await this.repository.layout()).promisors.length > 0) await this.#fetch(() => paths);
  }

  override async grep(options: string[]): Promise<Match[] | null> {
    // git would fetch them one by one, pictures and all.
    return (await this.unfetched()).size > 0 ? null : grep(this.repository, options, this.where);
  }

  async #blob(path: string): Promise<Blob | undefined> {
    const { blobs, unfetched } = await this.#listed();
    // Whoever reads one file unannounced, such as a linter's config, is likely to read the rest of its kind.
    const ofItsKind = () => (unfetched.has(path) ? [...unfetched].filter((one) => kindOf(one) === kindOf(path)) : []);
    if (unfetched.has(path)) await this.#fetch(ofItsKind);
    return blobs.get(path);
  }

  /** One fetch at a time, each choosing its files when its turn comes, so that none is fetched twice. */
  #fetch(choose: () => string[]): Promise<void> {
    this.#fetching = this.#fetching.then(async () => {
      const { blobs, unfetched } = await this.#listed();
      const paths = choose().filter((path) => unfetched.has(path));
      const due = paths.flatMap((path) => blobs.get(path) ?? []);
      const ids = due.map(({ id }) => id);
      await fetchObjects(this.repository, await unfetchedObjects(this.repository, ids));
      const sizes = await heldSizes(this.repository, ids);
      for (const blob of due) blob.size = sizes.get(blob.id) ?? Infinity;
      for (const path of paths) unfetched.delete(path);
    });
    return this.#fetching;
  }

  #listed(): Promise<Listing> {
    this.#listing ??= this.#list();
    return this.#listing;
  }

  async #list(): Promise<Listing> {
    const entries = await this.entries();
    const files = entries.filter(({ mode }) => isRegularFile(mode));
    const ids = files.map(({ id }) => id);
    const lacking = new Set(await unfetchedObjects(this.repository, ids));
    const held = ids.filter((id) => !lacking.has(id));
    const sizes = await heldSizes(this.repository, held);
    return {
      blobs: new Map(files.map(({ path, id }) => [path, { id, size: sizes.get(id) ?? Infinity }])),
      links: new Map(entries.flatMap(({ mode, path, id }) => (mode === '120000' ? [[path, id]] : []))),
      unfetched: new Set(files.flatMap(({ path, id }) => (lacking.has(id) ? path : []))),
    };
  }
}

export class CommitTree extends StoredTree {
  constructor(
    repository: Repository,
    readonly commit: string,
  ) {
    super(repository, commit);
  }

  async executables(): Promise<Set<string>> {
    return new Set((await this.entries()).flatMap(({ mode, path }) => (mode === '100755' ? path : [])));
  }

  protected async entries(): Promise<Entry[]> {
    return rowsOf(await this.repository.git(['ls-tree', '-r', '-z', '--full-tree', this.commit])).map(
      ({ words: [mode = '', , id = ''], path }) => ({ mode, id, path }),
    );
  }

  protected async askAttributes(paths: string[], names: string[], hasFiles: boolean): Promise<Attributes> {
    if (!hasFiles) return new Map();
    // Before 2.40, git reads a commit's attributes only through an index.
    const folder = await mkdtemp(join(tmpdir(), 'docwren-'));
    try {
      const env = { GIT_INDEX_FILE: join(folder, 'index') };
      await this.repository.git(['read-tree', this.commit], { env });
      return await checkAttributes(this.repository, paths, ['--cached', ...names], env);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }
}

/** The files as they are staged: what the next commit would hold. */
export class StagedTree extends StoredTree {
  constructor(
    repository: Repository,
    /** Keeps only those that a sparse checkout leaves off the disk. */
    private readonly onlySparse = false,
  ) {
    super(repository, '--cached');
  }

  protected async entries(): Promise<Entry[]> {
    const rows = rowsOf(await this.repository.git(['ls-files', '-z', '-t', '--stage']));
    return rows.flatMap(({ words: [tag, mode = '', id = '', stage], path }) => {
      if (this.onlySparse && tag !== 'S') return [];
      if (stage !== '0') throw new UserError(`${path} has a conflict.`, 'Resolve it, and stage it with `git add`.');
      return { mode, id, path };
    });
  }

  protected askAttributes(paths: string[], names: string[]): Promise<Attributes> {
    return checkAttributes(this.repository, paths, ['--cached', ...names]);
  }
}

function rowsOf(output: string): { words: string[]; path: string }[] {
  return fields(output).map((row) => {
    const tab = row.indexOf('\t');
    return { words: row.slice(0, tab).split(' '), path: row.slice(tab + 1) };
  });
}
