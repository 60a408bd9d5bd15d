import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cached } from './cache.ts';
import { run } from './shell.ts';

/** The path of a program in `helpers/`, written in a judge's own language. */
export function helper(name: string): string {
  return fileURLToPath(new URL(`helpers/${name}`, import.meta.url));
}

/** Returns the cached folder that `build` makes from a helper. It is built again when the helper changes. */
export function builtHelper(name: string, build: (folder: string) => Promise<unknown>): Promise<string> {
  return cached(`helper-${name}-${digest(readFileSync(helper(name))).slice(0, 12)}`, build);
}

/** Returns a folder to put on PYTHONPATH. */
export function fromPypi(...requirements: string[]): Promise<string> {
  return cached(`tool-${requirements.join('-')}`, (folder) =>
    run('python3', ['-m', 'pip', 'install', '--target', folder, ...requirements]),
  );
}

/** Returns a folder that holds `node_modules`. */
export function fromNpm(...packages: string[]): Promise<string> {
  return cached(`tool-${packages.join('-')}`, (folder) =>
    run('npm', ['install', '--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund', ...packages]),
  );
}

/** Returns the prefix of a conda-forge environment. */
export async function fromCondaForge(spec: string): Promise<string> {
  const folder = await cached(`tool-${spec}`, (folder) =>
    run('micromamba', ['create', '--yes', '--prefix', join(folder, 'env'), '--channel', 'conda-forge', spec]),
  );
  return join(folder, 'env');
}

/** Lends a temporary folder, so that no judge leaves its output in an exhibit. */
export async function withScratch<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'docwren-judge-'));
  try {
    return await use(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

export function digest(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex');
}

/** For each line of a tool's output that `pattern` matches, its groups: the parts that hold no position. */
export function findings(output: string, pattern: RegExp): string[] {
  return output.split('\n').flatMap((line) => pattern.exec(line)?.slice(1).join(': ') ?? []);
}
