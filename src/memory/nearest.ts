import { posix } from 'node:path';
import { type CodeSymbol, languageOf } from '../languages/index.ts';

/** The symbols that a review is about. */
export type Focus = { file: { path: string }; symbol: Pick<CodeSymbol, 'supertypes'> }[];

/**
 * Files in the order of their use to a review: namesakes of its files and supertypes, where a prototype or an
 * inherited comment would stand; then those in its languages, by how deep a folder they share with it.
 */
export function nearestFirst<Item extends { path: string }>(items: Item[], focus: Focus): Item[] {
  const paths = [...new Set(focus.map(({ file }) => file.path))];
  const folders = new Set(paths.flatMap(foldersOf));
  const languages = new Set(paths.map(languageOf));
  const names = new Set([...paths, ...focus.flatMap(({ symbol }) => symbol.supertypes)].map(plainName));
  const ranked = items.map((item) => ({
    item,
    isNamesake: Number(names.has(plainName(item.path))),
    isKindred: Number(languages.has(languageOf(item.path))),
    depth: foldersOf(item.path).findLastIndex((folder) => folders.has(folder)),
  }));
  return ranked
    .sort((a, b) => b.isNamesake - a.isNamesake || b.isKindred - a.isKindred || b.depth - a.depth)
    .map(({ item }) => item);
}

/** From the outermost folder in, and last the file itself. */
function foldersOf(path: string): string[] {
  return path.split('/').map((_, at, parts) => parts.slice(0, at + 1).join('/'));
}

/** `BaseCart` and `shop/base_cart.py` give the same. */
function plainName(path: string): string {
  return posix.parse(path).name.toLowerCase().replace(/[-_]/g, '');
}
