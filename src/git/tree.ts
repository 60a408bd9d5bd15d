import { isUtf8 } from 'node:buffer';
import { lstat, mkdtemp, readFile, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Repository } from './repository.ts';
import { fields } from './run-git.ts';

/** Each path's attributes that have a value: `set`, `unset` or text. */
export type Attributes = Map<string, Record<string, string>>;

/** A file's text without its byte order mark, or null when it is not UTF-8. */
export function decode(bytes: Uint8Array): string | null {
  return isUtf8(bytes) ? new TextDecoder().decode(bytes) : null;
}

/** The regular files of one version of a repository. Symlinks and submodules are not among them. */
export abstract class Tree {
  /** From the repository's root, with forward slashes. */
  abstract paths(): Promise<string[]>;
  /** Null when there is no such file. */
  abstract size(path: string): Promise<number | null>;
  /** Null when there is no such file. */
  abstract bytes(path: string): Promise<Buffer | null>;
  abstract attributes(paths: string[], names: string[]): Promise<Attributes>;

  /** The text without a byte order mark; null when the file is absent or not UTF-8. */
  async read(path: string): Promise<string | null> {
    const bytes = await this.bytes(path);
    return bytes && decode(bytes);
  }
}

export interface Blob {
  id: string;
  size: number;
}

export function isRegularFile(mode: string): boolean {
  return mode.startsWith('100');
}

export class CommitTree extends Tree {
  #blobs: Promise<Map<string, Blob>> | undefined;

  constructor(
    private readonly repository: Repository,
    readonly commit: string,
  ) {
    super();
  }

  blobs(): Promise<Map<string, Blob>> {
    this.#blobs ??= this.#list();
    return this.#blobs;
  }

  async paths(): Promise<string[]> {
    return [...(await this.blobs()).keys()];
  }

  async size(path: string): Promise<number | null> {
    return (await this.blobs()).get(path)?.size ?? null;
  }

  async bytes(path: string): Promise<Buffer | null> {
    const blob = (await this.blobs()).get(path);
    return blob ? this.repository.readBlob(blob.id) : null;
  }

  async attributes(paths: string[], names: string[]): Promise<Attributes> {
    if (!(await this.paths()).some((path) => path.endsWith('.gitattributes'))) return new Map();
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

  async #list(): Promise<Map<string, Blob>> {
    const blobs = new Map<string, Blob>();
    for (const row of fields(await this.repository.git(['ls-tree', '-r', '-l', '-z', '--full-tree', this.commit]))) {
      const tab = row.indexOf('\t');
      const [mode = '', , id = '', size] = row.slice(0, tab).split(/ +/);
      if (isRegularFile(mode)) blobs.set(row.slice(tab + 1), { id, size: Number(size) });
    }
    return blobs;
  }
}

/** The files on disk that git tracks or would offer to track. */
export class WorkingTree extends Tree {
  #paths: Promise<string[]> | undefined;

  constructor(private readonly repository: Repository) {
    super();
  }

  paths(): Promise<string[]> {
    this.#paths ??= this.#list();
    return this.#paths;
  }

  async size(path: string): Promise<number | null> {
    const file = join(this.repository.root, path);
    try {
      const [status, real] = await Promise.all([lstat(file), realpath(file)]);
      return status.isFile() && real === file ? status.size : null;
    } catch (error) {
      if (['ENOENT', 'ENOTDIR', 'ELOOP'].includes((error as NodeJS.ErrnoException).code ?? '')) return null;
      throw error;
    }
  }

  async bytes(path: string): Promise<Buffer | null> {
    return (await this.size(path)) === null ? null : readFile(join(this.repository.root, path));
  }

  attributes(paths: string[], names: string[]): Promise<Attributes> {
    return checkAttributes(this.repository, paths, names);
  }

  async #list(): Promise<string[]> {
    const output = await this.repository.git(['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
    const listed = [...new Set(fields(output))].sort();
    const sizes = await Promise.all(listed.map((path) => this.size(path)));
    return listed.filter((_, index) => sizes[index] !== null);
  }
}

async function checkAttributes(
  repository: Repository,
  paths: string[],
  args: string[],
  env: Record<string, string> = {},
): Promise<Attributes> {
  const input = paths.map((path) => `${path}\0`).join('');
  const output = fields(await repository.git(['check-attr', '-z', '--stdin', ...args], { env, input }));
  const attributes: Attributes = new Map();
  for (let at = 0; at < output.length; at += 3) {
    const [path = '', name = '', value = ''] = output.slice(at, at + 3);
    if (value !== 'unspecified') attributes.set(path, { ...attributes.get(path), [name]: value });
  }
  return attributes;
}
