// A package that needs a newer language or runtime breaks those who have the older one.
import { posix } from 'node:path';

/** A pattern's group is the versions that are allowed. Files are only searched, since some of them are programs. */
const REQUIREMENTS: [file: RegExp, platform: string, pattern: RegExp][] = [
  [
    /^pyproject\.toml$/,
    'Python',
    /^(?:requires-|\[tool\.poetry\.dependencies\]\n(?:[^[\n].*\n|\n)*?)python *= *["']([^"'\n]+)/gm,
  ],
  [/^setup\.(?:py|cfg)$/, 'Python', /\bpython_requires *= *["']?([^"'\n]+)/g],
  [/^package\.json$/, 'Node.js', /"engines"\s*:\s*\{[^{}]*?"node"\s*:\s*"([^"]+)/g],
  [/^composer\.json$/, 'PHP', /"require"\s*:\s*\{[^{}]*?"php"\s*:\s*"([^"]+)/g],
  [/^Cargo\.toml$/, 'Rust', /^rust-version *= *["']([^"'\n]+)/gm],
  [/^go\.mod$/, 'Go', /^go (\S+)/gm],
  [/\.gemspec$/, 'Ruby', /\.required_ruby_version *=(.+)/g],
  [/^pom\.xml$/, 'Java', /<(?:maven\.compiler\.(?:release|target)|java\.version|release)>(?:1\.)?(\d+)</g],
  [/^build\.gradle(?:\.kts)?$/, 'Java', /\b(?:targetCompatibility|jvmTarget|jvmToolchain)\b[^\d\n]*(?:1[._])?(\d+)/g],
  [/^CMakeLists\.txt$/, 'C++', /(?:\bCXX_STANDARD +|CMAKE_CXX_STANDARD +|\bcxx_std_)([12]\d)\b/g],
  [/^CMakeLists\.txt$/, 'C', /(?:\bC_STANDARD +|CMAKE_C_STANDARD +|\bc_std_)([12]\d)\b/g],
  [/^dbt_project\.yml$/, 'dbt', /^require-dbt-version:(.+)/gm],
  [/\.sol$/, 'Solidity', /^pragma solidity ([^;]+)/gm],
];
const DOTNET_PROJECT = /\.(?:cs|fs)proj$|^Directory\.Build\.props$/;

export function namesPlatforms(path: string): boolean {
  const name = posix.basename(path);
  return DOTNET_PROJECT.test(name) || REQUIREMENTS.some(([file]) => file.test(name));
}

/** The platforms that only the old version of a file allows. Where either version names none, nothing is known. */
export function lostPlatforms(path: string, before: string, after: string): { name: string; reason: string }[] {
  const name = posix.basename(path);
  const [old = '', now = ''] = [before, after].map((text) => text.replace(/<!--[\s\S]*?-->|(?:^|\s)(?:#|\/\/).*/g, ''));
  if (DOTNET_PROJECT.test(name))
    return lostFrameworks(old, now).map((name) => ({ name, reason: 'no longer a target' }));
  return REQUIREMENTS.filter(([file]) => file.test(name)).flatMap(([, platform, pattern]) => {
    const [was, is] = [old, now].map((text) => lowest([...text.matchAll(pattern)].map(([, range]) => range).join()));
    if (!was || !is || compareVersions(was, is) >= 0) return [];
    return { name: `${platform} ${was}`, reason: `no longer supported, since \`${is}\` is now the lowest version` };
  });
}

function lowest(range: string): string | undefined {
  const allowed = range.replace(/(?:<=?|!=) *[\d.]+/g, '');
  return allowed.match(/\d+(?:\.\d+)*/g)?.sort(compareVersions)[0];
}

/** `1.21` and `1.21.0` are the same. */
function compareVersions(left: string, right: string): number {
  const [a = '', b = ''] = [left, right].map((version) => version.replace(/(?:\.0)+$/, ''));
  return a.localeCompare(b, 'en', { numeric: true });
}

function lostFrameworks(before: string, after: string): string[] {
  const [old = [], now = []] = [before, after].map((text) =>
    [...text.matchAll(/<TargetFrameworks?(?: [^>]*)?>([^<]*)/g)].flatMap(
      ([, list = '']) => list.match(/[^;\s]+/g) ?? [],
    ),
  );
  const isVariable = (target: string) => target.startsWith('$');
  // They may now be listed in a variable, or in another file.
  if (now.length === 0 || now.some((target) => isVariable(target) && target !== '$(TargetFrameworks)')) return [];
  return [...new Set(old)].filter((target) => !isVariable(target) && !now.includes(target));
}
