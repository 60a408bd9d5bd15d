import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { digestOf } from '../../src/languages/identity.ts';
import { readManifest } from '../../training/corpus/manifest.ts';
import { FolderTree, ownSources } from '../../training/corpus/package-files.ts';
import { download } from '../languages/registries.ts';

export interface SourceText {
  repo: string;
  path: string;
  text: string;
}

/** The source files of the corpus's pinned Python packages, which need only pip. */
export async function pythonSources(isWanted: (project: { repo: string; split: string }) => boolean) {
  const files: SourceText[] = [];
  for (const project of (await readManifest('training/corpus/manifest.yaml')).projects) {
    const { repo, language, source } = project;
    if (language !== 'python' || !('registry' in source) || source.registry !== 'pypi' || !isWanted(project)) continue;
    const root = await download(source);
    for (const path of await ownSources(new FolderTree(root), project)) {
      files.push({ repo, path, text: await readFile(join(root, path), 'utf8') });
    }
  }
  return files;
}

/** The same order on every run. */
export function drawn<Item>(items: Item[], nameOf: (item: Item) => string): Item[] {
  const lots = items.map((item) => ({ item, lot: digestOf([nameOf(item)]) }));
  return lots.sort((a, b) => (a.lot < b.lot ? -1 : 1)).map(({ item }) => item);
}
