import { basename, dirname, resolve } from 'node:path';
import { CommitTree, Repository, Tree } from '../../src/git/index.ts';
import { digestOf } from '../../src/languages/identity.ts';
import { type ParsedFile, SourceParser, type UnparsedFile } from '../../src/languages/index.ts';
import { loadSettings, type Target } from '../../src/review/index.ts';

import { run } from '../languages/shell.ts';
import { withScratch } from '../languages/tools.ts';

const REMEMBERED_FILES = 200;

/** One commit's new version of a file is the next one's old version, so recent parses are kept. */
class RememberingParser extends SourceParser {
  readonly #parsed = new Map<string, Promise<ParsedFile | UnparsedFile>>();

  override parse(path: string, text: string) {
    const key = digestOf([path, text]);
    const parsed = this.#parsed.get(key) ?? super.parse(path, text);
    this.#parsed.delete(key);
    this.#parsed.set(key, parsed);
    if (this.#parsed.size > REMEMBERED_FILES) this.#parsed.delete(this.#parsed.keys().next().value as string);
    return parsed;
  }
}

export const parser = new RememberingParser();

/** A commit's tree with some files' text replaced. It is no `CommitTree`, which would be searched through git. */
export class Overlay extends Tree {
  readonly texts = new Map<string, string>();
  readonly #under: CommitTree;

  constructor(repository: Repository, commit: string) {
    super();
    this.#under = new CommitTree(repository, commit);
  }

  paths() {
    return this.#under.paths();
  }

  size(path: string) {
    return this.#under.size(path);
  }

  attributes(paths: string[], names: string[]) {
    return this.#under.attributes(paths, names);
  }

  async bytes(path: string) {
    const text = this.texts.get(path);
    return text === undefined ? this.#under.bytes(path) : Buffer.from(text);
  }
}

export type Clone = Awaited<ReturnType<typeof openClone>>;

/** A clone of a public project, bare or not, read at its HEAD. */
export async function openClone(path: string) {
  const repository = await Repository.open(resolve(process.env.INIT_CWD ?? '.', path));
  const head = new CommitTree(repository, await repository.head());
  const origin = await repository.git(['config', '--default', '', 'remote.origin.url']);
  const folder = basename(repository.root) === 'repo' ? dirname(repository.root) : repository.root;
  const name = basename(origin.trim() || folder, '.git').replace(/.*\+/, '');
  const whole = async (): Promise<Target> => ({
    head,
    base: head,
    files: (await head.paths()).map((file) => ({ path: file, oldPath: file })),
    isChange: false,
  });
  return { name, repository, head, whole, parser, settings: await loadSettings(head) };
}

/** The newest commits that have one parent, after the filters of `git log`. */
export async function commitsOf({ repository }: Clone, count: number, filters: string[] = []): Promise<string[]> {
  const walk = ['--no-merges', '--min-parents=1', `--max-count=${count}`, '--format=%H'];
  return (await repository.git(['log', ...walk, ...filters, 'HEAD', '--'])).split('\n').filter(Boolean);
}

/** Lends a temporary working tree at a commit. */
export function withCheckout<T>(
  { repository }: Clone,
  commit: string,
  use: (folder: string) => Promise<T>,
): Promise<T> {
  return withScratch(async (cwd) => {
    await run('git', ['clone', '--quiet', '--shared', '--no-checkout', repository.root, '.'], { cwd });
    await run('git', ['checkout', '--quiet', '--detach', commit], { cwd });
    return use(cwd);
  });
}
