import { posix } from 'node:path';
import type { Tree } from '../git/index.ts';
import { SETTINGS_PATH, SettingsError } from './settings-error.ts';

const NAMES = [SETTINGS_PATH, '.github/docwren.yaml'];
/** Where people who did not read the manual put it. */
const NEAR_MISSES = [
  ...['docwren', '.docwren', '.github/.docwren', '.github/Docwren', '.github/DocWren', '.github/DOCWREN'].flatMap(
    (stem) => [`${stem}.yml`, `${stem}.yaml`],
  ),
  ...['YML', 'YAML', 'json', 'toml'].map((extension) => `.github/docwren.${extension}`),
];
const MAX_LINKS = 8;

/** The settings file's name, and the path of the file that it is or links to. Null when there is none. */
export async function locateSettings(tree: Tree): Promise<{ name: string; path: string } | null> {
  const found = [];
  for (const name of NAMES) {
    const path = await followLinks(tree, name);
    if (path !== null) found.push({ name, path });
  }
  const [first, second] = found;
  if (first && second && first.path !== second.path)
    throw new SettingsError(first.name, null, `there is also a ${second.name}`, 'Keep one of them.');
  if (first) return first;
  for (const name of NEAR_MISSES) {
    if ((await tree.size(name)) === null) continue;
    const remedy = `Move them to ${SETTINGS_PATH}, as YAML. If the file is something else, leave that one empty.`;
    throw new SettingsError(name, null, 'settings are not read from here', remedy);
  }
  return null;
}

/** Links are followed inside the repository only, so that the CLI and the App read the same file, and no other. */
async function followLinks(tree: Tree, name: string): Promise<string | null> {
  const refusal = (problem: string) =>
    new SettingsError(name, null, problem, 'Make it a file, or a relative link to a file of this repository.');
  const ahead = name.split('/');
  let path = '.';
  let links = 0;
  let isLink = false;
  for (let part = ahead.shift(); part !== undefined; part = ahead.shift()) {
    const next = posix.join(path, part);
    const target = next === '..' ? null : (await tree.link(next))?.replaceAll('\\', '/');
    if (next === '..' || /^(?:\/|[a-z]:\/)/i.test(target ?? '')) throw refusal('it links to outside the repository');
    if (target && ++links > MAX_LINKS) throw refusal('its links go round in a circle');
    isLink ||= Boolean(target) && ahead.length === 0;
    if (target) ahead.unshift(...target.split('/'));
    else path = next;
  }
  if ((await tree.size(path)) !== null) return path;
  if (isLink) throw refusal(`it links to ${path}, which is not a file of the repository`);
  return null;
}
