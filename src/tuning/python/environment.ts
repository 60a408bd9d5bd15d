import { existsSync } from 'node:fs';
import { copyFile, mkdir, readFile, rm, statfs, writeFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { sha256Of, withLock } from '../../../model-runner/weights/files.ts';
import { UserError } from '../../errors.ts';
import { failureOf, TRAINING } from './program.ts';

/** Those for which the lock holds PyTorch. */
const PYTHONS = '>=3.11,<3.15';
const IS_LINUX = process.platform === 'linux';

/** In gigabytes, with the other packages. Only on Linux does PyPI's build bring CUDA. */
const BUILDS = {
  cpu: { name: "PyTorch's CPU build", download: 0.3, disk: 1.2, options: ['--torch-backend', 'cpu'] },
  pypi: IS_LINUX
    ? { name: "PyPI's PyTorch, with CUDA", download: 3.2, disk: 5.7, options: [] }
    : { name: "PyPI's PyTorch", download: 0.2, disk: 1, options: [] },
};
type Build = keyof typeof BUILDS;

export interface Setup {
  /** docwren's cache folder. */
  cache: string;
  signal?: AbortSignal;
  onNotice(text: string): void;
}

/** A Python that can train. The first call installs one in the cache, at the versions of the package's lock. */
export async function obtainPython(setup: Setup): Promise<string> {
  const own = process.env.DOCWREN_PYTHON;
  if (own) return basename(own) === own ? own : resolve(own);
  const folder = join(setup.cache, 'python');
  const python = join(folder, 'venv', process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python');
  const [marker, digest] = [join(folder, 'installed'), await sha256Of(join(TRAINING, 'uv.lock'))];
  await withLock(folder, async () => {
    const [held, build] = (await readFile(marker, 'utf8').catch(() => '')).split(' ');
    if (held === digest && existsSync(python) && build === (process.env.DOCWREN_TORCH || build)) return;
    await writeFile(marker, `${digest} ${await install(folder, setup)}`);
  });
  return python;
}

async function install(folder: string, { cache, signal, onNotice }: Setup): Promise<Build> {
  const builds = await buildsToTry(cache);
  if (await failureOf('uv', ['--version'], { cwd: cache })) {
    throw new UserError(
      'Training sets up its Python with uv, which is not on the PATH.',
      'Install it (`pipx install uv`, or see https://docs.astral.sh/uv/getting-started/installation/), and train again.',
    );
  }
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder);
  for (const name of ['pyproject.toml', 'uv.lock']) await copyFile(join(TRAINING, name), join(folder, name));
  const onLog = (line: string) => line.startsWith('Downloading') && onNotice(line);
  const uv = (...args: string[]) => failureOf('uv', args, { cwd: folder, signal, onLog });

  let failure: string | null = null;
  for (const build of builds) {
    const { name, download, disk, options } = BUILDS[build];
    if (failure) onNotice(`That failed: ${failure}.`);
    onNotice(`Installing ${name} in ${folder}, once: up to ${download} GB to download, and ${disk} GB on the disk.`);
    const { bavail, bsize } = await statfs(folder);
    if (bavail * bsize < disk * 1e9) {
      throw new UserError(
        `The disk of ${folder} has only ${((bavail * bsize) / 1e9).toFixed(1)} GB free.`,
        'Make room, or set DOCWREN_HOME to a folder on another disk.',
      );
    }
    await rm(join(folder, 'venv'), { recursive: true, force: true });
    const pins = ['--frozen', '--no-default-groups', '--no-emit-project', '--no-hashes', '--output-file', 'pins.txt'];
    failure =
      (await uv('venv', '--quiet', '--no-project', '--python', PYTHONS, 'venv')) ??
      (await uv('export', '--quiet', ...pins)) ??
      (await uv('pip', 'install', '--python', './venv', '-r', 'pyproject.toml', '-c', 'pins.txt', ...options));
    if (!failure) return build;
  }
  throw new UserError(
    `uv could not set up Python: ${failure}.`,
    'Mend that and train again, or set DOCWREN_PYTHON to a Python 3.11 or later with torch, numpy, onnx and safetensors.',
  );
}

/** PyTorch's own index, which has the CPU build, is out of reach on many networks that mirror PyPI. */
async function buildsToTry(cwd: string): Promise<Build[]> {
  const chosen = process.env.DOCWREN_TORCH;
  if (chosen === 'cpu' || chosen === 'pypi') return [chosen];
  if (chosen) throw new UserError(`DOCWREN_TORCH is "${chosen}".`, 'Set it to cpu or pypi.');
  return IS_LINUX && (await failureOf('nvidia-smi', ['-L'], { cwd })) ? ['cpu', 'pypi'] : ['pypi'];
}
