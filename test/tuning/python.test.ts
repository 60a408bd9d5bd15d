import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { obtainPython } from '../../src/tuning/python/environment.ts';
import { temporaryFolder } from '../support/files.ts';
import { script } from './support.ts';

vi.mock('node:fs/promises', async (original) => ({
  ...(await original<object>()),
  statfs: async () => ({ bsize: 1e9, bavail: Number(process.env.FREE_GB ?? 100) }),
}));
afterEach(() => vi.unstubAllEnvs());

/** A PATH with nothing but these programs. What is said and what is installed go to one list, in order. */
function machine(programs: { install?: string; gpu?: boolean }) {
  const [cache, bin] = [temporaryFolder(), temporaryFolder()];
  const events: string[] = [];
  const venv = `/bin/mkdir -p venv/bin; : > venv/bin/python`;
  const install = `echo "Downloading with $9" >&2; ${programs.install}`;
  if (programs.install) script(`case $1 in venv) ${venv};; pip) ${install};; esac`, 'uv', bin);
  if (programs.gpu) script('true', 'nvidia-smi', bin);
  for (const [name, value] of Object.entries({ PATH: bin, DOCWREN_PYTHON: '', DOCWREN_TORCH: '' }))
    vi.stubEnv(name, value);
  return { cache, events, obtain: () => obtainPython({ cache, onNotice: (text) => events.push(text) }) };
}

const onLinux = test.runIf(process.platform === 'linux');

onLinux('says what it will download before it does, prefers the CPU build, and installs once', async () => {
  const { cache, events, obtain } = machine({ install: 'true' });
  expect([await obtain(), await obtain()]).toEqual(Array(2).fill(join(cache, 'python/venv/bin/python')));
  expect(events).toEqual([expect.stringMatching(/CPU build.*0\.3 GB to download/), 'Downloading with --torch-backend']);
  expect(readFileSync(join(cache, 'python/uv.lock'), 'utf8')).toContain('name = "torch"');
});

onLinux("takes PyPI's build for a GPU, or when the CPU build cannot be had", async () => {
  const gpu = machine({ install: 'true', gpu: true });
  await gpu.obtain();
  expect(gpu.events.join('\n')).toMatch(/^Installing PyPI's.*3\.2 GB.*5\.7 GB.*\nDownloading with $/);
  const mirrored = machine({ install: '[ -z "$9" ] || { echo "no route" >&2; exit 2; }' });
  await mirrored.obtain();
  expect(mirrored.events.join('\n')).toMatch(/CPU build.*no route.*PyPI's.*3\.2 GB/s);
});

test('names the missing step', async () => {
  await expect(machine({}).obtain()).rejects.toThrow(/uv, which is not on the PATH\. Install it/);
  const broken = machine({ install: 'echo "no wheel" >&2; exit 2' });
  for (const _ of [1, 2]) await expect(broken.obtain()).rejects.toThrow(/could not set up Python:.*no wheel/);
  vi.stubEnv('FREE_GB', '0.5');
  await expect(broken.obtain()).rejects.toThrow(/only 0\.5 GB free/);
});
