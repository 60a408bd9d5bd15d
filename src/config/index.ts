export { homeFolder } from './home.ts';
export { readSettings, SETTINGS_PATH, SettingsError } from './load.ts';
export { matchesAny, settingsFor } from './paths.ts';
export { type PathSettings, type Settings, type StyleCatalogue, settingsSchema } from './schema.ts';
