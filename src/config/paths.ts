import picomatch from 'picomatch';
import type { PathSettings, Settings } from './schema.ts';

type Matcher = (path: string) => boolean;
const matchers = new WeakMap<readonly string[], Matcher>();

/** As in `.gitignore`, a folder covers what it holds, and a pattern with no inner slash applies at any depth. */
export function matchesAny(path: string, patterns: readonly string[]): boolean {
  let matcher = matchers.get(patterns);
  if (!matcher) {
    matcher = picomatch(patterns.flatMap(expand), { dot: true, noextglob: true, nonegate: true });
    matchers.set(patterns, matcher);
  }
  return matcher(path);
}

function expand(pattern: string): string[] {
  const trimmed = pattern.replace(/\/$/, '');
  const glob = trimmed.includes('/') ? trimmed.replace(/^\.?\//, '') : `**/${trimmed}`;
  return pattern.endsWith('/') ? [`${glob}/**/*`] : [glob, `${glob}/**/*`];
}

/** The settings in force for one file. */
export function settingsFor(settings: Settings, path: string): PathSettings {
  const merged: PathSettings = { ...settings };
  for (const override of settings.overrides) {
    if (!matchesAny(path, override.paths)) continue;
    Object.assign(merged, override, { styles: { ...merged.styles, ...override.styles } });
  }
  return merged;
}
