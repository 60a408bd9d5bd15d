// A repository's settings: where they are, what they may hold, and which apply to a path.
export { homeFolder } from './home.ts';
export { readSettings, readSettingsFile } from './load.ts';
export { matchesAny, settingsFor } from './paths.ts';
// Types only: the schema itself is loaded when there is a file to check.
export type { PathSettings, Settings, StyleCatalogue } from './schema.ts';
export { SETTINGS_PATH, SettingsError } from './settings-error.ts';
