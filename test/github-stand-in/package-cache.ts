import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { extract } from 'tar';
import { writeWhole } from '../../model-runner/write-whole.ts';

/** One file of an npm package that is too large to be a dependency, cut down by `reduce` and cached under `name`. */
export async function fromPackage(spec: string, file: string, name: string, reduce = (text: string) => text) {
  const cache = fileURLToPath(new URL(`../../node_modules/.cache/docwren/${name}`, import.meta.url));
  if (existsSync(cache)) return readFile(cache, 'utf8');
  const folder = await mkdtemp(join(tmpdir(), 'docwren-package-'));
  try {
    const { stdout } = await promisify(execFile)('npm', ['pack', '--silent', spec], { cwd: folder });
    await extract({ file: join(folder, stdout.trim()), cwd: folder }, [`package/${file}`]);
    const text = reduce(await readFile(join(folder, 'package', file), 'utf8'));
    await mkdir(dirname(cache), { recursive: true });
    await writeWhole(cache, text);
    return text;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
