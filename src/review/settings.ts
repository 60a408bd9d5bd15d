import { readSettings, type Settings, type StyleCatalogue } from '../config/index.ts';
import type { Tree } from '../git/index.ts';
import { LANGUAGES } from '../languages/index.ts';

export const STYLE_CATALOGUE: StyleCatalogue = Object.fromEntries(LANGUAGES.map(({ id, styles }) => [id, styles]));

/** The tree's `.github/docwren.yml`, with defaults filled in. */
export function loadSettings(tree: Tree): Promise<Settings> {
  return readSettings(tree, STYLE_CATALOGUE);
}
