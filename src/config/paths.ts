import picomatch from 'picomatch';
import type { PathSettings, Settings } from './schema.ts';

interface Rule {
  matches(path: string): boolean;
  isNegated: boolean;
}

const compiled = new WeakMap<readonly string[], Rule[]>();

/**
 * As in `.gitignore`, a folder covers what it holds, a pattern with no inner slash applies at any depth, and `!` takes
 * back what earlier patterns matched.
 */
export function matchesAny(path: string, patterns: readonly string[]): boolean {
  const rules = compiled.get(patterns) ?? patterns.map(ruleOf);
  compiled.set(patterns, rules);
  return rules.findLast(({ matches }) => matches(path))?.isNegated === false;
}

function ruleOf(pattern: string): Rule {
  const matches = picomatch(expand(pattern.replace(/^!/, '')), { dot: true, noextglob: true, nonegate: true });
  return { matches, isNegated: pattern.startsWith('!') };
}

function expand(pattern: string): string[] {
  if (/^\.?\/?$/.test(pattern)) return ['**'];
  // Without a `|`, parentheses are part of a name, as in Next.js's app/(shop).
  const trimmed = (pattern.includes('|') ? pattern : pattern.replace(/(?<!\\)[()]/g, '\\$&')).replace(/\/$/, '');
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
