import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { devNull } from 'node:os';

/** Contents by path; null deletes. */
export type Files = Record<string, string | Buffer | null>;

export interface FileDiff {
  filename: string;
  status: 'added' | 'removed' | 'modified' | 'renamed';
  previous_filename?: string;
  patch?: string;
}

/** Keeps the settings of whoever runs the tests out of the diffs. */
export const GIT_ENV = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: '1' };

const STATUSES = { A: 'added', D: 'removed', M: 'modified', R: 'renamed' } as const;
const MAX_PATCH_BYTES = 500_000;

/** A bare repository on the server's side. */
export class GitStore {
  #clock = 1_700_000_000;

  constructor(readonly directory: string) {
    mkdirSync(directory, { recursive: true });
    this.git(['init', '--bare', '--quiet', '--template=', '--initial-branch=main']);
  }

  git(args: string[], input?: Buffer, more: Record<string, string> = {}): string {
    const env = { ...GIT_ENV, ...more };
    return execFileSync('git', args, { cwd: this.directory, env, input, maxBuffer: 2 ** 28 }).toString();
  }

  resolve(revision: string): string {
    return this.git(['rev-parse', revision]).trim();
  }

  read(revision: string, path: string): string {
    return this.git(['cat-file', 'blob', `${revision}:${path}`]);
  }

  /** Points `ref` at a new commit: the first parent's tree, with `files` laid over it. */
  commit(ref: string, parents: string[], files: Files): string {
    const stream: (string | Buffer)[] = [
      `commit ${ref}\ncommitter Test <test@example.com> ${this.#clock++} +0000\ndata 6\nChange\n`,
      ...parents.map((parent, index) => `${index === 0 ? 'from' : 'merge'} ${this.resolve(parent)}\n`),
    ];
    for (const [path, content] of Object.entries(files)) {
      const name = JSON.stringify(path);
      if (content === null) stream.push(`D ${name}\n`);
      else stream.push(`M 100644 inline ${name}\ndata ${Buffer.byteLength(content)}\n`, content, '\n');
    }
    this.git(['fast-import', '--quiet', '--force'], Buffer.concat(stream.map((part) => Buffer.from(part))));
    return this.resolve(ref);
  }

  /** The id of a tree with these files laid over another. */
  tree(base: string, files: { path: string; mode: string; content: string }[]): string {
    const index = { GIT_INDEX_FILE: 'scratch-index' };
    this.git(['read-tree', base], undefined, index);
    for (const { path, mode, content } of files) {
      const blob = this.git(['hash-object', '-w', '--stdin'], Buffer.from(content)).trim();
      this.git(['update-index', '--add', '--cacheinfo', mode, blob, path], undefined, index);
    }
    return this.git(['write-tree'], undefined, index).trim();
  }

  /** The id of a commit that no ref reaches yet. */
  commitTree(tree: string, parents: string[], message = 'Change'): string {
    const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
    return this.git([...identity, 'commit-tree', tree, ...parents.flatMap((id) => ['-p', id]), '-m', message]).trim();
  }

  branches(): string[] {
    return this.git(['for-each-ref', '--format=%(refname:short)', 'refs/heads']).trim().split('\n');
  }

  /** From the merge base to `head`, with three lines of context. Binary, huge and merely renamed files have no patch. */
  diff(base: string, head: string): FileDiff[] {
    const range = ['--find-renames', `${base}...${head}`];
    const names = this.git(['diff', '--name-status', '-z', ...range]).split('\0');
    const sections = `\n${this.git(['diff', ...range]).slice(0, -1)}`.split('\ndiff --git ').slice(1);
    return sections.map((section) => {
      const status = STATUSES[names.shift()?.[0] as keyof typeof STATUSES];
      const previous_filename = status === 'renamed' ? names.shift() : undefined;
      const start = section.indexOf('\n@@ ');
      const patch = start < 0 || section.length > MAX_PATCH_BYTES ? undefined : section.slice(start + 1);
      return { filename: names.shift() as string, status, previous_filename, patch };
    });
  }
}
