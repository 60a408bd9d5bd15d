import type { Tree } from '../../../git/index.ts';
import type { UnparsedFile } from '../../symbol.ts';
import { projectOf } from './project.ts';

/** The YAML files that cannot be read, in each project that has one of its models or YAML files at these paths. */
export async function unreadableYaml(paths: string[], tree: Tree): Promise<UnparsedFile[]> {
  const broken = new Set<UnparsedFile>();
  for (const path of paths) {
    const project = await projectOf(path, tree);
    if (!project) continue;
    const isModel = project.roleOf(path) === 'model';
    if (!isModel && !/\.ya?ml$/i.test(path)) continue;
    for (const file of (await project.properties()).unreadable) if (isModel || file.path === path) broken.add(file);
  }
  return [...broken];
}
