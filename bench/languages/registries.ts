import { cp, mkdir, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { cached } from './cache.ts';
import { run } from './shell.ts';
import { withScratch } from './tools.ts';
import type { Release } from './types.ts';

type Download = (release: Release, scratch: string, target: string) => Promise<unknown>;

/** Each goes through the registry's own client, so mirrors and credentials set up for it apply. */
const DOWNLOADS: Record<Release['registry'], Download> = {
  pypi: ({ name, version }, _scratch, target) =>
    run('python3', [
      ...['-m', 'pip', 'install', '--no-deps', '--no-compile', '--only-binary=:all:', '--ignore-requires-python'],
      ...['--target', target, `${name}==${version}`],
    ]),

  async npm({ name, version }, scratch, target) {
    await run('npm', ['pack', '--ignore-scripts', `${name}@${version}`], { cwd: scratch });
    await untar(await archiveIn(scratch, '.tgz'), target);
  },

  maven: ({ name, version }, scratch, target) =>
    run(
      'mvn',
      [
        ...['-q', '-B', 'org.apache.maven.plugins:maven-dependency-plugin:3.6.1:unpack'],
        ...[`-Dartifact=${name}:${version}:jar:sources`, `-DoutputDirectory=${target}`],
      ],
      { cwd: scratch },
    ),

  async go({ name, version }, scratch, target) {
    const module = JSON.parse(await run('go', ['mod', 'download', '-json', `${name}@${version}`], { cwd: scratch }));
    await cp(module.Dir, target, { recursive: true });
    await run('chmod', ['-R', 'u+w', target]);
  },

  async crates({ name, version }, scratch, target) {
    await run('cargo', ['init', '--lib', '--vcs', 'none', '--name', 'download'], { cwd: scratch });
    await run('cargo', ['add', `${name}@=${version}`], { cwd: scratch });
    await run('cargo', ['vendor'], { cwd: scratch });
    await cp(join(scratch, 'vendor', name), target, { recursive: true });
  },

  async 'debian-source'({ name, version }, scratch, target) {
    await run('apt-get', [...(await bookworm()), 'source', '--download-only', '--tar-only', name], { cwd: scratch });
    await untar(await archiveIn(scratch, `_${version}.orig.tar.`), target);
  },

  async debian({ name, version }, scratch, target) {
    await run('apt-get', [...(await bookworm()), 'download', name], { cwd: scratch });
    await run('dpkg-deb', ['--extract', await archiveIn(scratch, `_${version}-`), target]);
  },
};

/** Returns the cached folder that holds a release's sources. */
export function download(release: Release): Promise<string> {
  const name = `${release.registry}-${release.name}-${release.version}`;
  return cached(name, (target) => withScratch((scratch) => DOWNLOADS[release.registry](release, scratch, target)));
}

/** Options that give apt its own lists of Debian 12, so that it needs no root and leaves the machine's alone. */
async function bookworm(): Promise<string[]> {
  const options = (lists: string) =>
    [
      `Dir::Etc::SourceList=${lists}.list`,
      'Dir::Etc::SourceParts=-',
      `Dir::State::Lists=${lists}`,
      `Dir::Cache=${lists}`,
    ].flatMap((option) => ['-o', option]);
  const lists = await cached('debian-lists', async (folder) => {
    await mkdir(join(folder, 'partial'));
    const archive = '[signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] http://deb.debian.org/debian';
    await writeFile(`${folder}.list`, `deb ${archive} bookworm main\ndeb-src ${archive} bookworm main\n`);
    await run('apt-get', [...options(folder), 'update']);
  });
  return options(lists);
}

async function archiveIn(folder: string, mark: string): Promise<string> {
  const names = await readdir(folder);
  const archive = names.find((name) => name.includes(mark));
  if (!archive) throw new Error(`The registry gave ${names.join(', ')}, but no file with "${mark}" in its name.`);
  return join(folder, archive);
}

function untar(archive: string, target: string): Promise<string> {
  return run('tar', ['-xf', archive, '--no-same-owner', '--strip-components=1', '-C', target]);
}
