import type { Tree } from '../git/index.ts';
import { defaultSettings } from './defaults.ts';
import type { Settings, StyleCatalogue } from './schema.ts';
import { SETTINGS_PATH, SettingsError } from './settings-error.ts';

const MAX_BYTES = 64 * 1024;

export async function readSettings(tree: Tree, catalogue: StyleCatalogue): Promise<Settings> {
  const size = await tree.size(SETTINGS_PATH);
  if (size === null) return defaultSettings();
  if (size > MAX_BYTES) throw new SettingsError(null, 'larger than 64 KB', 'Shorten it.');
  const text = await tree.read(SETTINGS_PATH);
  if (text === null) throw new SettingsError(null, 'not UTF-8', 'Save it as UTF-8.');
  // The YAML parser and the schema are slow to load.
  return (await import('./parse.ts')).parseSettings(text, catalogue);
}
