import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';

/** Makes `folder` a repository of examples/shop: `base` is its default branch, and `change` lies over it. */
export function stageExample(folder: string): string {
  const identity = ['-c', 'user.name=docwren', '-c', 'user.email=docwren@localhost', '-c', 'commit.gpgsign=false'];
  const git = (...args: string[]) => execFileSync('git', [...identity, ...args], { cwd: folder, stdio: 'pipe' });
  const copy = (part: string) =>
    cpSync(new URL(`../examples/shop/${part}`, import.meta.url), folder, { recursive: true });
  copy('base');
  git('init', '--initial-branch=main');
  git('add', '.');
  git('commit', '--message=Start the shop');
  copy('change');
  return folder;
}
