import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { KEPT_ANSWERS } from '../../src/model/cache.ts';
import { type CallOptions, openModel, withCache } from '../../src/model/index.ts';
import { temporaryFolder } from '../support/files.ts';
import { Project } from '../support/project.ts';
import { ScriptedWriter } from '../support/scripted-writer.ts';
import { pythonFunction as fn } from '../support/sources.ts';
import { writeTask } from '../support/write-task.ts';

test('a second run writes only what changed, until the runner changes; another repository shares nothing', async () => {
  const change = { 'a.py': fn('rank') + fn('sift') };
  const project = await Project.create({ 'b.py': '' }, change);
  let identity = 'first';
  project.writer.identity = () => identity;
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
  const writer = new ScriptedWriter(({ name }) => (name === 'failing' ? { failure: 'No reply.' } : undefined));
  writer.identity = () => 'same';
  const store = {
    load: async () => bytes,
    async save(saved: Uint8Array) {
      bytes = saved;
    },
  };
  const asked = async (names: string[], { model = '360m', ...options }: CallOptions & { model?: string } = {}) => {
    const tasks = names.map((name) => writeTask({ name }));
    const answers = await withCache(openModel(writer, { model }, {}), store).generate(tasks, options);
    expect(answers.map(({ text }) => text)).toEqual(
      names.map((name) => (name === 'failing' ? '' : `Handle ${name} with care.`)),
    );
    return writer.tasks.splice(0).length;
  };
  return { asked, store };
}

test("the model, the directions and an adapter's bytes each have a say; a named adapter is never trusted to stay", async () => {
  const { asked } = remembering();
  const adapter = { name: join(temporaryFolder(), 'tuned.safetensors'), promptVersion: 1 };
  const named = { adapter: { ...adapter, name: 'mine' } };
  writeFileSync(adapter.name, 'one');
  for (const more of [{}, { model: '135m' }, { directions: [[1]] }, { adapter }]) {
    expect([await asked(['a', 'a', 'b'], more), await asked(['b', 'c', 'a'], more)]).toEqual([2, 1]);
  }
  writeFileSync(adapter.name, 'two');
  expect(await asked(['a'], { adapter })).toBe(1);
  expect([await asked(['a'], named), await asked(['a'], named)]).toEqual([1, 1]);
});

test('past the bound, what was used longest ago goes', async () => {
  const { asked } = remembering();
  await asked(Array.from({ length: KEPT_ANSWERS }, (_, at) => String(at)));
  expect(await asked(['0', 'new'])).toBe(1);
  expect([await asked(['0', '2']), await asked(['1'])]).toEqual([0, 1]);
});

test('a run that is longer than the bound loses none of its answers', async () => {
  const { asked } = remembering();
  const names = Array.from({ length: KEPT_ANSWERS + 2 }, (_, at) => String(at));
  await asked(names.slice(0, -1));
  expect(await asked(names)).toBe(1);
});

test('a store that is damaged, from another version or read-only costs only time', async () => {
  for (const bytes of [Buffer.from('not gzip'), gzipSync('{"version":99,"answers":7}')]) {
    const { asked } = remembering(bytes);
    expect([await asked(['a']), await asked(['a'])]).toEqual([1, 0]);
  }
  const { asked, store } = remembering();
  store.save = () => Promise.reject(new Error('EROFS'));
  expect([await asked(['a']), await asked(['a'])]).toEqual([1, 1]);
});

test('a failed reply is asked for again', async () => {
  const { asked } = remembering();
  expect([await asked(['a', 'failing']), await asked(['a', 'failing'])]).toEqual([2, 1]);
});
