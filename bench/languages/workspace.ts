import { cp, mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import picomatch from 'picomatch';
import { FolderTree } from '../../training/corpus/package-files.ts';
import { emptyFolder } from './cache.ts';
import { download } from './registries.ts';
import { run } from './shell.ts';
import type { Exhibit, Project } from './types.ts';

/** Copies a project's judged and supporting files into `root`, emptying it first. */
export async function copyProject(project: Project, root: string): Promise<Exhibit> {
  const source = 'path' in project.source ? project.source.path : await download(project.source);
  const options = { dot: true, ignore: ['**/.git/**', '**/node_modules/**', ...(project.exclude ?? [])] };
  const paths = await new FolderTree(source).paths();
  const matching = (globs: string[]) => {
    const matches = picomatch(globs, options);
    return paths.filter((path) => matches(path));
  };
  const files = matching(project.include);
  if (files.length === 0) throw new Error(`${source} has no file like ${project.include.join(', ')}.`);
  await emptyFolder(root);
  for (const path of matching([...project.include, ...(project.support ?? [])])) {
    await cp(join(source, path), join(root, path));
  }
  return { root, files, style: project.style };
}

/** Makes a copy a repository of one commit, so that no history gives its stripped comments away. */
export async function commitCopy({ root }: Exhibit, settings?: object): Promise<void> {
  if (settings) {
    await mkdir(join(root, '.github'), { recursive: true });
    await writeFile(join(root, '.github/docwren.yml'), JSON.stringify(settings));
  }
  await git(root, 'init', '--quiet', '--initial-branch=main');
  await git(root, 'add', '--all', '--force');
  await git(root, 'commit', '--quiet', '--message=Import');
}

/** Runs git without the user's own settings, which could sign commits or convert line endings. */
export function git(root: string, ...args: string[]): Promise<string> {
  const identity = ['-c', 'user.name=bench', '-c', 'user.email=bench@example.invalid'];
  return run('git', [...identity, ...args], {
    cwd: root,
    env: { GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' },
  });
}
