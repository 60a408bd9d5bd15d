import { UserError } from '../errors.ts';

export const SETTINGS_PATH = '.github/docwren.yml';
const REMEDY = "Correct it; docwren's docs/settings.md lists every setting.";

/** The settings file is there but cannot be used. */
export class SettingsError extends UserError {
  constructor(file: string, line: number | null, problem: string, remedy = REMEDY) {
    super(`${file}${line === null ? '' : `, line ${line}`}: ${problem}.`, remedy);
  }
}
