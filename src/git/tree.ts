import { isUtf8 } from 'node:buffer';
import type { Attributes } from './attributes.ts';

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

  /** Where the symlink at this path points, or null when there is none. */
  async link(_path: string): Promise<string | null> {
    return null;
  }

  /** The files that a partial clone has yet to fetch. */
  async unfetched(): Promise<Set<string>> {
    return new Set();
  }

  /** Says that these files will be read, so that a partial clone fetches them together. */
  async prefetch(_paths: string[]): Promise<void> {}

  /** What `git grep` finds with these options. Null where git cannot search the tree. */
  async grep(_options: string[]): Promise<Match[] | null> {
    return null;
  }
}

export interface Match {
  path: string;
  /** Empty with `-l`. */
  text: string;
}
