import { execFile } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { lock } from 'proper-lockfile';

/** Not under the home folder, which the user that Postgres runs as may be unable to read. */
const CACHE = join(tmpdir(), `docwren-test-programs-${process.getuid?.() ?? 'user'}`);
const DEBIAN_POSTGRES = '/usr/lib/postgresql';

export const run = promisify(execFile);

interface Wanted {
  /** Any of these will do. */
  names: string[];
  conda?: string;
  debian?: string;
}

/** The path of a program that a test needs. One that is missing comes from conda-forge or Debian; nothing is skipped. */
export async function program({ names, conda, debian }: Wanted): Promise<string> {
  const installed = find(names);
  if (installed) return installed;
  if (conda && find(['micromamba'])) {
    const fill = (prefix: string) =>
      run('micromamba', ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', conda]);
    return join(await cached(conda, fill), 'bin', names[0] as string);
  }
  if (debian && find(['apt-get']) && process.getuid?.() === 0) {
    const install = `apt-get update && apt-get -o DPkg::Lock::Timeout=300 install -y --no-install-recommends ${debian}`;
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    await alone('apt', () => run('sh', ['-c', install], { env, maxBuffer: 2 ** 26 }));
  }
  const found = find(names);
  if (found) return found;
  throw new Error(`This test needs ${names[0]}. Install ${conda ? `micromamba, or ${conda}` : debian}.`);
}

/** A folder that `fill` makes once on a machine. */
export function cached(name: string, fill: (folder: string) => Promise<unknown>): Promise<string> {
  return alone(name, async () => {
    const folder = join(CACHE, name);
    if (!existsSync(`${folder}.done`)) {
      await rm(folder, { recursive: true, force: true });
      await fill(folder);
      await writeFile(`${folder}.done`, '');
    }
    return folder;
  });
}

/** Test files run side by side. */
async function alone<T>(name: string, work: () => Promise<T>): Promise<T> {
  await mkdir(CACHE, { recursive: true });
  const retries = { retries: 1200, factor: 1, minTimeout: 500 };
  const unlock = await lock(join(CACHE, name), { realpath: false, stale: 60_000, retries });
  return work().finally(unlock);
}

function find(names: string[]): string | undefined {
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : [];
  const folders = [
    ...(process.env.PATH ?? '').split(delimiter),
    ...versions.map((v) => join(DEBIAN_POSTGRES, v, 'bin')),
  ];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}
