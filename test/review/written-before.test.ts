import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { openRunner } from '../../model-runner/client.ts';
import type { WriteRequest } from '../../model-runner/protocol.ts';
import { KEPT_WRITINGS, withWritings } from '../../src/model/cache.ts';
import { temporaryFolder } from '../support/files.ts';
import { Project } from '../support/project.ts';
import { ScriptedWriter } from '../support/scripted-writer.ts';
import { pythonFunction as fn } from '../support/sources.ts';
import { writeTask } from '../support/write-task.ts';

test('a second run writes only what changed, until the runner changes; another repository shares nothing', async () => {
  const change = { 'a.py': fn('rank') + fn('sift') };
  const project = await Project.create({ 'b.py': '' }, change);
  let identity = 'first';
  Object.assign(project.writer, { identify: async () => identity });
  const written = () => project.writer.tasks.splice(0).map(({ name }) => name);
  const first = await project.suggest();
  expect(written().sort()).toEqual(['rank', 'sift']);

  project.write({ 'a.py': `${change['a.py']}${fn('keep')}` });
  expect((await project.suggest()).suggestions).toEqual(expect.arrayContaining(first.suggestions));
  expect(written()).toEqual(['keep']);

  const other = await Project.create({ 'b.py': '' }, change);
  Object.assign(other.env, project.env);
  await other.suggest();
  expect(written()).toHaveLength(2);

  identity = 'second';
  await project.suggest();
  expect(written()).toHaveLength(3);
});

/** `asked` tells how many tasks of a request reached the model. */
function remembering(bytes: Uint8Array | null = null) {
  const writer = Object.assign(new ScriptedWriter(), { identify: async () => 'same' });
  const store = {
    load: async () => bytes,
    async save(saved: Uint8Array) {
      bytes = saved;
    },
  };
  const runner = withWritings(writer, store);
  const asked = async (names: string[], more: Partial<WriteRequest> = {}) => {
    const tasks = names.map((name) => writeTask({ name }));
    const writings = await runner.write({ model: '360m', adapter: null, tasks, ...more });
    expect(writings.map(({ summary }) => summary.text)).toEqual(names.map((name) => `Handle ${name} with care.`));
    return writer.tasks.splice(0).length;
  };
  return { asked, store };
}

test("the model, the decoding and an adapter's bytes each have a say; a named adapter is never trusted to stay", async () => {
  const { asked } = remembering();
  const adapter = join(temporaryFolder(), 'tuned.safetensors');
  writeFileSync(adapter, 'one');
  for (const more of [{}, { model: '135m' }, { decoding: 'beam' }, { adapter }] as const) {
    expect([await asked(['a', 'a', 'b'], more), await asked(['b', 'c', 'a'], more)]).toEqual([2, 1]);
  }
  writeFileSync(adapter, 'two');
  expect(await asked(['a'], { adapter })).toBe(1);
  expect([await asked(['a'], { adapter: 'mine' }), await asked(['a'], { adapter: 'mine' })]).toEqual([1, 1]);
});

test('past the bound, what was used longest ago goes', async () => {
  const { asked } = remembering();
  await asked(Array.from({ length: KEPT_WRITINGS }, (_, at) => String(at)));
  expect(await asked(['0', 'new'])).toBe(1);
  expect([await asked(['0', '2']), await asked(['1'])]).toEqual([0, 1]);
});

test('a store that is damaged, from another version or read-only costs only time', async () => {
  for (const bytes of [Buffer.from('not gzip'), gzipSync('{"version":99,"writings":7}')]) {
    const { asked } = remembering(bytes);
    expect([await asked(['a']), await asked(['a'])]).toEqual([1, 0]);
  }
  const { asked, store } = remembering();
  store.save = () => Promise.reject(new Error('EROFS'));
  expect([await asked(['a']), await asked(['a'])]).toEqual([1, 1]);
});

test('the real runner tells who it is with no model, but not for a larger writer', async () => {
  const identify = (env = {}) => openRunner({ home: temporaryFolder(), env }).identify?.();
  const identity = await identify();
  expect(identity).toMatch(/^[\da-f]{64}$/);
  expect(await identify()).toBe(identity);
  expect(await identify({ DOCWREN_KERNEL: 'float32' })).not.toBe(identity);
  expect(await identify({ DOCWREN_WRITER_URL: 'http://localhost/v1' })).toBeNull();
});
