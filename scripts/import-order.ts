import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

/** From the top down. A part may import those below it and its own files, but none beside or above. */
const LAYERS = [
  ['src/library.ts'],
  ['src/cli'],
  ['src/app'],
  ['src/jobs'],
  ['src/tuning'],
  ['src/github', 'src/store', 'src/eval'],
  ['src/review'],
  ['src/memory'],
  ['src/languages'],
  ['src/comments'],
  ['src/config', 'src/model'],
  ['src/git'],
  ['src/errors.ts', 'src/text', 'src/inert.ts'],
  ['model-runner'],
];

const RELATIVE_IMPORT = /\b(?:from|import)\s*\(?\s*'(\.[^']*)'/g;

/** The paths of the project's own files that a file imports. */
export function importsOf(file: string, text: string): string[] {
  return [...text.matchAll(RELATIVE_IMPORT)].map(([, specifier = '']) => posix.join(posix.dirname(file), specifier));
}

/** Each import under `root` that runs against the layers, as a sentence. */
export function importOrderFaults(root: string): string[] {
  const files = ['src', 'model-runner'].flatMap((top) =>
    readdirSync(posix.join(root, top), { recursive: true, encoding: 'utf8' }).map((file) =>
      posix.join(top, file.replaceAll('\\', '/')),
    ),
  );
  return files
    .filter((file) => file.endsWith('.ts'))
    .flatMap((file) => {
      const from = partOf(file);
      if (!from) return [`${file} is in no layer; add its folder to scripts/import-order.ts.`];
      return importsOf(file, readFileSync(posix.join(root, file), 'utf8')).flatMap((imported) => {
        const to = partOf(imported);
        return to && (to.name === from.name || to.depth > from.depth) ? [] : [`${file} may not import ${imported}.`];
      });
    });
}

function partOf(file: string): { name: string; depth: number } | undefined {
  return LAYERS.flatMap((names, depth) => names.map((name) => ({ name, depth }))).find(
    ({ name }) => file === name || file.startsWith(`${name}/`),
  );
}
