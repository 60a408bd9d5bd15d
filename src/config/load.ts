import type { Tree } from '../git/index.ts';
import { defaultSettings } from './defaults.ts';
import { locateSettings } from './locate.ts';
import type { Settings, StyleCatalogue } from './schema.ts';
import { SettingsError } from './settings-error.ts';

const MAX_BYTES = 64 * 1024;

export async function readSettings(tree: Tree, catalogue: StyleCatalogue): Promise<Settings> {
  const file = await locateSettings(tree);
  if (!file) return defaultSettings();
  const { name, path } = file;
  if (((await tree.size(path)) ?? 0) > MAX_BYTES)
    throw new SettingsError(name, null, 'larger than 64 KB', 'Shorten it.');
  const text = await tree.read(path);
  if (text === null) throw new SettingsError(name, null, 'not UTF-8', 'Save it as UTF-8.');
  // The YAML parser and the schema are slow to load.
  return (await import('./parse.ts')).parseSettings(text, catalogue, name);
}
