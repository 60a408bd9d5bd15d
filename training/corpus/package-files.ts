import { createHash } from 'node:crypto';
import { readdir, readFile, stat } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { matchesAny } from '../../src/config/index.ts';
import { type Attributes, Tree } from '../../src/git/index.ts';
import { rolesByPath } from '../../src/languages/file-role.ts';
import { languageById, languageOf } from '../../src/languages/index.ts';
import type { Package } from './manifest.ts';
import { shuffled } from './shuffle.ts';

/** What packages ship beside their own code, beyond what a review passes over. */
const NOT_THE_PROJECT = [
  ...['example/', 'examples/', 'sample/', 'samples/', 'demo/', 'demos/', 'doc/', 'docs/', 'tutorial/', 'tutorials/'],
  ...['bench/', 'benchmark/', 'benchmarks/', 'fuzz/', 'fuzzing/', 'testing/', 'testsuite/', 'unittests/'],
  ...['deps/', 'extern/', 'external/', 'externals/', '3rdparty/', 'vendors/', '/build/', '/bin/', '*.d.ts'],
];

/** An unpacked package. Links are not followed. */
export class FolderTree extends Tree {
  #paths: Promise<Set<string>> | undefined;

  constructor(private readonly root: string) {
    super();
  }

  async paths(): Promise<string[]> {
    return [...(await this.#list())];
  }

  async size(path: string): Promise<number | null> {
    return (await this.#list()).has(path) ? (await stat(join(this.root, path))).size : null;
  }

  async bytes(path: string): Promise<Buffer | null> {
    return (await this.#list()).has(path) ? readFile(join(this.root, path)) : null;
  }

  async attributes(): Promise<Attributes> {
    return new Map();
  }

  #list(): Promise<Set<string>> {
    this.#paths ??= readdir(this.root, { recursive: true, withFileTypes: true }).then((entries) => {
      const files = entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name));
      return new Set(files.map((file) => relative(this.root, file).replaceAll(sep, '/')).sort());
    });
    return this.#paths;
  }
}

/** The files in the package's language, whatever their role. */
async function filesInLanguage(tree: Tree, { language }: Package): Promise<string[]> {
  // Only its text tells whether a `.h` file is C++.
  const ids = language === 'cpp' ? ['cpp', 'c'] : [language];
  return (await tree.paths()).filter((path) => ids.includes(languageOf(path)?.id ?? ''));
}

/** The package's own, hand-written source files, in the order in which to read them. */
export async function ownSources(tree: Tree, entry: Package): Promise<string[]> {
  const { include, exclude, repo } = entry;
  const paths = (await filesInLanguage(tree, entry)).filter(
    (path) =>
      (!include || matchesAny(path, include)) &&
      !matchesAny(path, exclude) &&
      !matchesAny(path.toLowerCase(), NOT_THE_PROJECT),
  );
  const roles = await rolesByPath(tree, paths);
  return shuffled(
    paths.filter((path) => !roles.get(path)),
    (path) => `${repo}/${path}`,
  );
}

/** Covers every file that rows can come from. Unlike an archive's digest, it is the same however a client packs them. */
export async function digestOfPackage(tree: Tree, entry: Package): Promise<string> {
  const { sidecar } = languageById(entry.language);
  const sidecars = (await tree.paths()).filter((path) => sidecar?.reads(path));
  const hash = createHash('sha256');
  for (const path of [...(await filesInLanguage(tree, entry)), ...sidecars]) {
    const bytes = (await tree.bytes(path)) ?? '';
    hash.update(`${path}\0${bytes.length}\0`).update(bytes);
  }
  return hash.digest('hex').slice(0, 32);
}
