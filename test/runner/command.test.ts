import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { expect, it, onTestFinished } from 'vitest';
import { openRunner } from '../../model-runner/client.ts';
import { temporaryFolder } from '../support/files.ts';
import { prepareTestModels } from '../support/models.ts';

const COMMAND = ['dist/src/cli/main.js', 'runner'];

it('`docwren runner` serves the real model to a client with its token, and stops cleanly', async () => {
  const own = { DOCWREN_HOME: temporaryFolder(), DOCWREN_RUNNER_TOKEN: 'secret' };
  const env = { ...process.env, ...(await prepareTestModels()), ...own };
  const server = spawn(process.execPath, [...COMMAND, '--port', '0'], { env });
  onTestFinished(() => void server.kill('SIGKILL'));
  const said = String(await once(server.stderr, 'data'));
  expect(said).toMatch(/cuda is not available.*\nRunning on cpu\./);
  const url = said.match(/http:\/\/127\.0\.0\.1:\d+/)?.[0];

  const request = { role: 'code' as const, texts: ['x = 1'] };
  const [vector] = await openRunner({ home: 'unused', url, token: 'secret' }).embed(request);
  expect(vector).toHaveLength(384);
  await expect(openRunner({ home: 'unused', url }).embed(request)).rejects.toThrow(/refused the token/);

  server.kill('SIGTERM');
  expect(await once(server, 'exit')).toEqual([0, null]);
});

it('`docwren runner` refuses a port that is none', () => {
  const { status, stderr } = spawnSync(process.execPath, [...COMMAND, '--port', '70000'], { encoding: 'utf8' });
  expect([status, stderr]).toEqual([2, expect.stringContaining('from 0 to 65535')]);
});

it.runIf(process.platform === 'linux').each([
  ['cuda', /cuda is not available: its runtime is not installed.* npm install --prefix ".*" onnxruntime-node@1\./],
  ['webgpu', /webgpu is not available: .*Vulkan driver/],
])('`docwren runner --device %s` does not fall back when the device is absent', (device, message) => {
  // Vulkan's loader then finds no driver, whatever the machine has.
  const env = { ...process.env, DOCWREN_HOME: temporaryFolder(), VK_ICD_FILENAMES: 'none.json' };
  const args = [...COMMAND, '--port', '0', '--device', device];
  const { status, stderr } = spawnSync(process.execPath, args, { env, encoding: 'utf8', timeout: 100_000 });
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});
