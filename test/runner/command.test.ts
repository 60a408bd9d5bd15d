import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { expect, it, onTestFinished } from 'vitest';
import { openRunner } from '../../model-runner/client.ts';
import { prepareTestModels } from '../support/models.ts';

const COMMAND = ['dist/src/cli/main.js', 'runner'];

it('`docwren runner` serves the real model to a client with its token, and stops cleanly', async () => {
  const env = { ...process.env, ...(await prepareTestModels()), DOCWREN_RUNNER_TOKEN: 'secret' };
  const server = spawn(process.execPath, [...COMMAND, '--port', '0'], { env });
  onTestFinished(() => void server.kill('SIGKILL'));
  const url = String(await once(server.stderr, 'data')).match(/http:\/\/127\.0\.0\.1:\d+/)?.[0];
  expect(url).toBeDefined();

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
