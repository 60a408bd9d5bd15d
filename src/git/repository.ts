import { readFile, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { UserError } from '../errors.ts';
import { BlobReader } from './blob-reader.ts';
import { fields, GitError, type GitOptions, runGit } from './run-git.ts';

const UNSHALLOW = 'Run `git fetch --unshallow` and fetch the base branch (in GitHub Actions, set `fetch-depth: 0`).';
const USUAL_DEFAULTS = ['origin/HEAD', 'origin/main', 'origin/master', 'main', 'master', 'trunk'];

/** Which of its files a clone may lack. */
interface Layout {
  /** The remotes from which a partial clone fetches what it lacks. */
  promisors: string[];
  isSparse: boolean;
}

/** A git repository, bare or with a working tree. */
export class Repository {
  readonly #blobs: BlobReader;
  readonly #env: GitOptions['env'];
  #layout: Promise<Layout> | undefined;

  private constructor(
    /** The top of the working tree, or the git directory of a bare repository. */
    readonly root: string,
    private readonly gitDirectory: string,
  ) {
    // With `safe.bareRepository=explicit`, git opens a bare repository only when it is named.
    this.#env = root === gitDirectory ? { GIT_DIR: root } : {};
    this.#blobs = new BlobReader(root, this.#env);
  }

  static async open(directory: string): Promise<Repository> {
    try {
      const answer = await runGit(directory, ['rev-parse', '--is-bare-repository', '--absolute-git-dir']);
      const gitDirectory = await realpath(answer.slice(answer.indexOf('\n') + 1, -1));
      if (answer.startsWith('true')) return new Repository(gitDirectory, gitDirectory);
      const root = await runGit(directory, ['rev-parse', '--show-toplevel']);
      return new Repository(await realpath(root.slice(0, -1)), gitDirectory);
    } catch (cause) {
      if (!(cause instanceof GitError && cause.stderr.includes('not a git repository'))) throw cause;
      throw new UserError(`${directory} is not a git repository.`, 'Run docwren inside one, or run `git init`.');
    }
  }

  /** Makes an existing folder a bare repository, with no hooks. One that is already there is left as it is. */
  static async createBare(directory: string): Promise<Repository> {
    const root = await realpath(directory);
    const repository = new Repository(root, root);
    // GitHub's repositories use SHA-1, whatever this machine's git prefers.
    await repository.git(['init', '--bare', '--quiet', '--template=', '--object-format=sha1']);
    return repository;
  }

  git(args: string[], options?: GitOptions): Promise<string> {
    return runGit(this.root, args, { ...options, env: { ...this.#env, ...options?.env } });
  }

  readBlob(id: string): Promise<Buffer> {
    return this.#blobs.read(id);
  }

  /** The commit that a revision names, or null. */
  resolve(revision: string): Promise<string | null> {
    return this.#ask(['rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{commit}`]);
  }

  async head(): Promise<string> {
    const commit = await this.resolve('HEAD');
    if (commit === null) throw new UserError('This repository has no commits yet.', 'Make a first commit.');
    return commit;
  }

  /** The id of the tree with no files, which every repository knows. */
  async emptyTree(): Promise<string> {
    return (await this.git(['hash-object', '-t', 'tree', '--stdin'])).trim();
  }

  /** The commits that are being merged into HEAD. */
  async mergeHeads(): Promise<string[]> {
    // As a revision, MERGE_HEAD names only the first.
    return (await readFile(join(this.gitDirectory, 'MERGE_HEAD'), 'utf8').catch(() => '')).match(/^[0-9a-f]+$/gm) ?? [];
  }

  layout(): Promise<Layout> {
    const keys = String.raw`^(remote\..*\.promisor|extensions\.partialclone|core\.sparsecheckout)$`;
    this.#layout ??= this.#ask(['config', '--null', '--get-regexp', keys]).then((output) => {
      const values = new Map(
        fields(output ?? '')
          .map((row) => row.split('\n') as [string, string?])
          .map(([key, value = 'true']) => [key, value]),
      );
      const isOn = (key: string) => /^(true|yes|on|1)$/i.test(values.get(key) ?? '');
      const promisors = [...values].flatMap(([key, value]) => {
        if (key === 'extensions.partialclone') return value;
        return key.startsWith('remote.') && isOn(key) ? key.slice('remote.'.length, -'.promisor'.length) : [];
      });
      return { promisors: [...new Set(promisors)], isSparse: isOn('core.sparsecheckout') };
    });
    return this.#layout;
  }

  /** The values of a key in this clone's own config, with `~` expanded. */
  async configuredPaths(key: string): Promise<string[]> {
    return fields((await this.#ask(['config', '--local', '--null', '--type=path', '--get-all', key])) ?? '');
  }

  async isShallow(): Promise<boolean> {
    return (await this.#ask(['rev-parse', '--is-shallow-repository'])) === 'true';
  }

  /** The branch that changes are measured against when none is named. */
  async defaultBranch(): Promise<string> {
    for (const name of USUAL_DEFAULTS) if (await this.resolve(name)) return name;
    if (await this.isShallow()) throw new UserError('This shallow clone lacks the default branch.', UNSHALLOW);
    throw new UserError('Cannot tell which branch is the default.', 'Name it with `--base BRANCH`.');
  }

  /** Where `head` left `base`, or where it will have once `merging` are merged into it. */
  async mergeBase(base: string, head: string, merging: string[] = []): Promise<string> {
    const baseCommit = await this.resolve(base);
    const common = baseCommit && (await this.#ask(['merge-base', '--end-of-options', baseCommit, head, ...merging]));
    if (await this.isShallow()) {
      // Past a cut in the history there may be a nearer ancestor than the one found.
      const cut = !common || (await this.#ask(['rev-list', '--max-parents=0', `${common}..${head}`, ...merging, '--']));
      if (cut) throw new UserError(`This shallow clone lacks the history shared with "${base}".`, UNSHALLOW);
    }
    if (!baseCommit) {
      throw new UserError(
        `Unknown revision "${base}".`,
        'Check its spelling with `git branch --all`, or `git fetch` it.',
      );
    }
    if (!common) {
      throw new UserError(
        `"${base}" is unrelated to this branch: they share no history.`,
        'Pass the branch that this one started from as `--base`.',
      );
    }
    return common;
  }

  /** Runs a command that answers "no" by failing. */
  async #ask(args: string[]): Promise<string | null> {
    try {
      return (await this.git(args)).trim();
    } catch (error) {
      if (error instanceof GitError) return null;
      throw error;
    }
  }
}
