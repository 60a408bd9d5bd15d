import type { FileChange } from './changes.ts';
import type { Repository } from './repository.ts';
import { fields } from './run-git.ts';

/** A changed path of any kind. */
export interface CountedChange extends FileChange {
  /** False for a symbolic link or a submodule. */
  isFile: boolean;
  /** Null for a binary file. */
  lines: { added: number; removed: number } | null;
}

const OPTIONS = [
  '-z',
  '--no-ext-diff',
  '--no-textconv',
  '--no-relative',
  '--ignore-submodules=dirty',
  '--find-renames',
];

/** What `git diff --numstat` says of two commits, or of a commit and the tracked files when `head` is null. */
export async function lineCounts(repository: Repository, base: string, head: string | null): Promise<CountedChange[]> {
  const parts = fields(
    await repository.git(['diff', '--raw', '--numstat', ...OPTIONS, base, ...(head ? [head] : []), '--']),
  );
  const changes = new Map<string, CountedChange>();
  for (let at = 0; at < parts.length; ) {
    const part = parts[at++] ?? '';
    if (part.startsWith(':')) {
      const [oldMode = '', mode = '', , , status = ''] = part.slice(1).split(' ');
      const oldPath = parts[at++] ?? '';
      const path = status.startsWith('R') ? (parts[at++] ?? '') : oldPath;
      const isFile = [oldMode, mode].some((bits) => bits.startsWith('100'));
      changes.set(path, {
        oldPath: status === 'A' ? null : oldPath,
        path: status === 'D' ? null : path,
        isFile,
        lines: null,
      });
      continue;
    }
    const [, added = '-', removed, named] = /^(\S+)\t(\S+)\t(.*)$/s.exec(part) ?? [];
    // A rename's two paths follow as fields of their own.
    if (!named) at += 2;
    const change = changes.get(named || (parts[at - 1] ?? ''));
    if (change?.isFile && added !== '-') change.lines = { added: Number(added), removed: Number(removed) };
  }
  return [...changes.values()];
}
