import { mkdirSync, truncateSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { chooseBackbone } from '../../model-runner/weights/choose.ts';
import { readShippedGraph } from '../../model-runner/weights/manifest.ts';
import { readModelSettings } from '../../model-runner/weights/settings.ts';
import { localModel } from '../../src/model/local.ts';
import { temporaryFolder } from '../support/files.ts';
import { ScriptedWriter } from '../support/scripted-writer.ts';
import { listen } from './mock-hub.ts';

const GB = 1e9;

/** Sparse files of the right sizes, which is all that choosing looks at. */
async function folderWith(ids: string[], root = temporaryFolder()): Promise<string> {
  for (const id of ids) {
    const { folder, source, weightsSize } = (await readShippedGraph(id, 'blockwise')).manifest;
    mkdirSync(join(root, 'prepared', folder), { recursive: true });
    for (const { name, size } of [...source.files, { name: 'weights.bin', size: weightsSize }]) {
      writeFileSync(join(root, 'prepared', folder, name), '');
      truncateSync(join(root, 'prepared', folder, name), size);
    }
  }
  return root;
}

function machine(env: NodeJS.ProcessEnv, { home = temporaryFolder(), memory = 8 * GB } = {}) {
  const notices: string[] = [];
  const settings = readModelSettings(
    home,
    env,
    () => {},
    (text) => notices.push(text),
  );
  return { notices, choose: (named?: string) => chooseBackbone(named, settings, memory) };
}

/** The 360M is in the cache, and the hub gives this status for all else. */
async function behindMirror(status: number) {
  const mirror = await listen(createServer((_, response) => response.writeHead(status).end()));
  onTestFinished(mirror.close);
  const home = temporaryFolder();
  await folderWith(['360m'], join(home, 'models'));
  return machine({ HF_ENDPOINT: mirror.url }, { home });
}

it('takes the 3B where it fits, and says why it takes the 360M where memory is short', async () => {
  const env = { DOCWREN_MODELS: await folderWith(['3b', '360m']) };
  expect(await machine(env).choose()).toEqual({ model: '3b', fallback: null });
  const small = machine(env, { memory: 4 * GB });
  const fallback = 'SmolLM3-3B needs 6.0 GB of memory, and this machine has 4.0 GB.';
  expect(await small.choose()).toEqual({ model: '360m', fallback });
  expect(await small.choose('3b')).toEqual({ model: '3b', fallback: null });
  expect(small.notices).toEqual([expect.stringContaining(fallback)]);
});

it('takes the 360M from an offline folder that lacks the 3B, with no home to write to, unless the 3B is named', async () => {
  const home = join(temporaryFolder(), 'a-file');
  writeFileSync(home, '');
  const { choose } = machine({ DOCWREN_MODELS: await folderWith(['360m']) }, { home });
  expect(await choose()).toEqual({ model: '360m', fallback: expect.stringMatching(/^DOCWREN_MODELS .*SmolLM3-3B\.$/) });
  await expect(choose('3b')).rejects.toThrow(/hf download HuggingFaceTB\/SmolLM3-3B/);
});

it("gives the default's remedy when neither can be had", async () => {
  await expect(machine({ HF_HUB_OFFLINE: '1' }).choose()).rejects.toThrow(/SmolLM3-3B.*Unset HF_HUB_OFFLINE/);
});

// Where the disk has no room for the 3B, that is the reason given.
it.each([401, 404])('takes the 360M when a mirror answers %i, and announces no download', async (status) => {
  const { choose, notices } = await behindMirror(status);
  expect(await choose()).toEqual({ model: '360m', fallback: expect.stringMatching(`HTTP ${status}|of disk`) });
  expect(notices).toEqual([]);
});

it('does not change model for a fault that may pass', async ({ skip }) => {
  const outcome = await (await behindMirror(503)).choose().catch((error) => error);
  skip(/of disk/.test(outcome.fallback));
  expect(outcome.message).toMatch(/HTTP 503.*the download resumes/);
});

it('tells of the smaller model in one line, once', async () => {
  const runner = new ScriptedWriter();
  runner.prepare = async () => ({ model: '360m', identity: '', fallback: 'There is no room.' });
  const notices: string[] = [];
  const model = localModel(runner, { onNotice: (text) => notices.push(text) });
  expect([(await model.describe()).id, (await model.describe()).id]).toEqual(['360m', '360m']);
  expect(notices).toEqual(['The 360m model writes in place of the default. There is no room.']);
});
