import { readdir, readFile } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { type Attributes, Tree } from '../../src/git/index.ts';

/** The files of an exhibit, which is not always a git repository yet. */
export class FolderTree extends Tree {
  constructor(private readonly root: string) {
    super();
  }

  async paths(): Promise<string[]> {
    return (await readdir(this.root, { recursive: true, withFileTypes: true }))
      .filter((entry) => entry.isFile())
      .map((entry) => relative(this.root, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
      .sort();
  }

  async size(path: string): Promise<number> {
    return (await this.bytes(path)).length;
  }

  bytes(path: string): Promise<Buffer> {
    return readFile(join(this.root, path));
  }

  async attributes(): Promise<Attributes> {
    return new Map();
  }
}
