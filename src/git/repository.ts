import { realpath } from 'node:fs/promises';
import { UserError } from '../errors.ts';
import { BlobReader } from './blob-reader.ts';
import { fields, GitError, type GitOptions, runGit } from './run-git.ts';

const UNSHALLOW = 'Run `git fetch --unshallow` and fetch the base branch (in GitHub Actions, set `fetch-depth: 0`).';
const USUAL_DEFAULTS = ['origin/HEAD', 'origin/main', 'origin/master', 'main', 'master', 'trunk'];

/** A git repository, bare or with a working tree. */
export class Repository {
  readonly #blobs: BlobReader;

  private constructor(
    /** The top of the working tree, or the git directory of a bare repository. */
    readonly root: string,
  ) {
    this.#blobs = new BlobReader(root);
  }

  static async open(directory: string): Promise<Repository> {
    try {
      const bare = await runGit(directory, ['rev-parse', '--is-bare-repository']);
      const root = await runGit(directory, ['rev-parse', bare === 'true\n' ? '--absolute-git-dir' : '--show-toplevel']);
      return new Repository(await realpath(root.slice(0, -1)));
    } catch (cause) {
      if (!(cause instanceof GitError && cause.stderr.includes('not a git repository'))) throw cause;
      throw new UserError(`${directory} is not a git repository.`, 'Run docwren inside one, or run `git init`.');
    }
  }

  /** Makes an existing folder a bare repository, with no hooks. One that is already there is left as it is. */
  static async createBare(directory: string): Promise<Repository> {
    await runGit(directory, ['init', '--bare', '--quiet', '--template=']);
    return new Repository(await realpath(directory));
  }

  git(args: string[], options?: GitOptions): Promise<string> {
    return runGit(this.root, args, options);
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

  /** Where `head` left `base`. */
  async mergeBase(base: string, head: string): Promise<string> {
    const baseCommit = await this.resolve(base);
    const common = baseCommit && (await this.#ask(['merge-base', '--end-of-options', baseCommit, head]));
    if (await this.isShallow()) {
      // Past a cut in the history there may be a nearer ancestor than the one found.
      const cut = !common || (await this.#ask(['rev-list', '--max-parents=0', `${common}..${head}`, '--']));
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
