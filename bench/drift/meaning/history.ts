import { spawnGit } from '../../../src/git/run-git.ts';
import { LANGUAGES } from '../../../src/languages/index.ts';

export interface Hunk {
  /** In the old file, from 1. */
  line: number;
  removed: string[];
  added: string[];
}

/** What one commit did to one source file that it neither added nor removed. */
export interface Revision {
  commit: string;
  path: string;
  oldBlob: string;
  blob: string;
  hunks: Hunk[];
}

/** Each commit's revisions, newest first. */
export async function* historyOf(folder: string, head: string, commits: number): AsyncGenerator<Revision[]> {
  const sources = LANGUAGES.flatMap(({ extensions }) => extensions.map((extension) => `*${extension}`));
  const others = ['test', 'Test', 'spec/', 'vendor', 'dist/', 'build/', '.min.'].map((part) => `:!*${part}*`);
  const form = ['-p', '-U0', '--no-renames', '--diff-filter=M', '--full-index', '--no-ext-diff', '--no-color'];
  const walk = ['--no-merges', '--full-history', `--max-count=${commits}`, '--format=%x00%H', head];
  const git = spawnGit(folder, ['--no-literal-pathspecs', 'log', ...form, ...walk, '--', ...sources, ...others]);
  const exit = new Promise((resolve) => git.on('close', resolve));
  let rest = '';
  try {
    for await (const chunk of git.stdout.setEncoding('utf8')) {
      const [first, ...entries] = (chunk as string).split('\0');
      rest += first;
      for (const entry of entries) {
        if (rest) yield revisionsIn(rest);
        rest = entry;
      }
    }
    if ((await exit) !== 0) throw new Error(`git cannot read the history of ${head} in ${folder}.`);
    if (rest) yield revisionsIn(rest);
  } finally {
    git.kill();
  }
}

function revisionsIn(entry: string): Revision[] {
  const [title = '', ...files] = entry.split('\ndiff --git ');
  return files.flatMap((file) => {
    const [header = '', ...hunks] = file.split('\n@@ -');
    const [, oldBlob, blob, path] = /^index (\w+)\.\.(\w+) 100.*\n.*\n\+\+\+ b\/([^\t\n]+)/m.exec(header) ?? [];
    return oldBlob && blob && path ? { commit: title.trim(), path, oldBlob, blob, hunks: hunks.map(hunkOf) } : [];
  });
}

function hunkOf(text: string): Hunk {
  const lines = text.split('\n');
  const marked = (mark: string) => lines.filter((line) => line[0] === mark).map((line) => line.slice(1));
  return { line: Number.parseInt(text, 10), removed: marked('-'), added: marked('+') };
}
