import { readSettingsFile, type Settings } from '../../config/index.ts';
import type { Tree } from '../../git/index.ts';
import { loadSettings, STYLE_CATALOGUE } from '../../review/settings.ts';

/** The options that stand in for settings. */
export interface Overrides {
  config?: string;
  model?: string;
  minConfidence?: number;
}

/** The settings in force: the tree's or those of `--config`, under what the other options say. */
export async function settingsOf(tree: Tree, { config, model, minConfidence }: Overrides): Promise<Settings> {
  const stated = await (config === undefined ? loadSettings(tree) : readSettingsFile(config, STYLE_CATALOGUE));
  const settings = { ...stated, model: model || stated.model };
  if (minConfidence === undefined) return settings;
  return { ...settings, minConfidence, overrides: settings.overrides.map((one) => ({ ...one, minConfidence })) };
}
