import { hash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { beforeAll, expect, test, vi } from 'vitest';
import { Tokenizer } from '../../model-runner/inference/tokenizer.ts';
import { snapshotFolder } from '../../model-runner/weights/source-files.ts';
import { ledgerFile } from '../../src/cli/local/stored-files.ts';
import { sourceOf } from '../../src/tuning/base.ts';
import type { Example } from '../../src/tuning/example.ts';
import { transferFor } from '../../src/tuning/python/trainer.ts';
import type { TrainReport } from '../../src/tuning/train.ts';
import { fromLines } from '../../training/corpus/read.ts';
import { temporaryFolder, writeFiles } from '../support/files.ts';
import { type ModelEnv, prepareTestModels } from '../support/models.ts';
import { Project, runCli } from '../support/project.ts';
import { definition, modules, NEW, OLD, SETTINGS, script, shop, trainerOf } from './support.ts';

let models: ModelEnv;
beforeAll(async () => {
  models = await prepareTestModels();
});

const refusal = (message: RegExp) => ({ code: 2, stdout: '', stderr: expect.stringMatching(message) });

test('holds out only new comments, lets none leak, and uses a promoted adapter here until it is undone', async () => {
  const examples = join(temporaryFolder(), 'examples.jsonl');
  const DOCWREN_PYTHON = script(trainerOf('better', `cp examples.jsonl ${examples}`));
  const { project, writer, grow } = await shop(
    { ...models, DOCWREN_PYTHON },
    {
      'gone.py':
        definition('sweep', 'Brush the dust off every shelf.') + definition('add_seed', 'An early wording of it.'),
      'kept.py': definition('weigh', 'Find the mass of the goods.') + definition('scrap', 'Forget a plum for good.'),
      'old_home.py': definition('polish', 'Make the counter shine again.'),
    },
  );
  const cut = project.commit({ 'gone.py': null });
  project.write({
    'kept.py': definition('weigh', 'A later wording of the mass.') + definition('scrap', 'Forget a plum for good.'),
    'old_home.py': null,
    'new_home.py': `import store\n\n\n${definition('polish', 'Make the counter shine again.', 'buff')}`,
  });
  grow();

  const report: TrainReport = await project.json('train');
  expect(report).toMatchObject({ version: 1, promoted: true, against: 'shipped', cut, languages: ['python'] });
  expect(report).toMatchObject({ loss: { before: 2, after: 1 }, rejected: { before: 0, after: 0 }, transfer: 'none' });
  expect(report.scores.after.bleu).toBe(100);
  expect(report.rows).toHaveLength(30);
  expect(new Set(report.rows.map(({ path }) => path))).toEqual(new Set(Object.keys(modules(NEW))));
  expect(report.rows.map(({ symbol }) => symbol)).toEqual(expect.arrayContaining(['add_seed', 'drop_plum']));
  const recalled = writer.tasks.flatMap(({ references }) => references.map(({ name }) => name));
  expect(recalled.length).toBeGreaterThan(100);
  expect(recalled.join(' ')).not.toMatch(new RegExp(`_(${NEW.slice(1).join('|')})\\b`));

  const tokenizer = await Tokenizer.load(snapshotFolder(models.DOCWREN_MODELS, await sourceOf('135m')));
  const lessons = fromLines<Example>(readFileSync(examples));
  const text = lessons.map(({ tokens }) => tokenizer.decode(tokens)).join('\n');
  for (const old of ['Brush the dust', 'Find the mass', 'Forget a book']) expect(text).toContain(old);
  expect(text).not.toMatch(new RegExp(`wording|[ _](${NEW.join('|')})\\b`));
  expect(new Set(lessons.map(({ classes }) => classes.length > 0))).toEqual(new Set([true, false]));

  project.write({ 'next.py': definition('move_kite'), 'next.js': 'export function dropKite(key) {\n  go(key);\n}\n' });
  const tunedBy = async (...args: string[]) => {
    writer.tasks.length = 0;
    const { code, stderr } = await project.run(...args);
    expect(code, stderr).toBe(0);
    return { tuned: writer.tuned, stderr };
  };
  const suggest = () => tunedBy('suggest', '--all', 'next.py', 'next.js');
  expect((await suggest()).tuned).toEqual(['move_kite']);
  expect(writer.tasks).toContainEqual(expect.objectContaining({ name: 'dropKite', adapter: null }));
  expect((await tunedBy('summarize')).tuned).toEqual(['move_kite']);
  expect((await tunedBy('backtest', '--limit', '2')).tuned).toHaveLength(2);
  const twin = temporaryFolder();
  project.git('clone', '.', twin);
  writer.tasks.length = 0;
  expect((await runCli(twin, ['backtest', '--limit', '1'], project.env)).code).toBe(0);
  expect(writer.tuned).toEqual([]);

  project.env.DOCWREN_PYTHON = script(trainerOf('worse adapter'));
  expect((await project.run('train')).stdout).toMatch(
    /Adapter in use +1\.000 +0\/30 +100\.0.*Not promoted: the loss rose by 2\.000/s,
  );

  const home = join(project.env.DOCWREN_HOME as string, 'tuned');
  const folder = join(home, readdirSync(home)[0] as string);
  const adapter = readdirSync(folder).find((name) => name.endsWith('.safetensors')) as string;
  expect(readFileSync(join(folder, adapter), 'utf8')).toBe('better\n');
  for (const [file, spoil, reason] of [
    [
      join(project.root, '.github/docwren.yml'),
      () => 'model: 360m',
      'fits the 135m model, and the 360m writes here.*Set `model: 135m`',
    ],
    [join(folder, 'ledger.json'), (was: string) => was.replace(/@\w+/, '@old'), 'fits \\S+@old, and this docwren runs'],
    [join(folder, adapter), () => 'bitter\n', 'missing or damaged'],
  ] as const) {
    const was = readFileSync(file, 'utf8');
    writeFileSync(file, spoil(was));
    expect(await suggest()).toEqual({
      tuned: [],
      stderr: expect.stringMatching(`set aside.*${reason}`),
    });
    writeFileSync(file, was);
  }
  expect(await project.json('train', '--undo')).toEqual({ version: 1, undone: true, inUse: 'shipped' });
  expect(await suggest()).toMatchObject({ tuned: [] });
  expect(existsSync(join(folder, adapter))).toBe(false);
});

test('an adapter from the first prompt is kept, and set aside until `train` has run again', async () => {
  const { project, writer, grow } = await shop({ ...models, DOCWREN_PYTHON: script(trainerOf('better')) });
  const cut = project.git('rev-parse', 'HEAD');
  grow();
  // As version 0.1.0 stored them.
  const { repo, revision } = await sourceOf('135m');
  const base = { model: '135m', backbone: `${repo}@${revision}`, prompt: 1, shipped: 'a'.repeat(64) };
  const id = hash('sha256', 'old');
  const adapters = [{ id, base, languages: ['python'], cut, discount: 0 }];
  vi.stubEnv('DOCWREN_HOME', project.env.DOCWREN_HOME);
  const ledger = ledgerFile(project.git('rev-parse', '--show-toplevel'));
  vi.unstubAllEnvs();
  writeFiles(dirname(ledger), {
    [basename(ledger)]: JSON.stringify({ version: 1, adapters, tried: { commit: cut, base } }),
    [`${id}.safetensors`]: 'old',
  });

  project.write({ 'next.py': definition('move_kite') });
  for (const model of ['135m', '3b']) {
    expect(await project.run('suggest', '--all', '--model', model, 'next.py')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('Handle move kite'),
      stderr: expect.stringMatching(/set aside, since this docwren prompts .* Run `docwren train`/),
    });
  }
  expect(writer.tuned).toEqual([]);
  expect(await project.json('train')).toMatchObject({ promoted: true, against: 'shipped' });
  expect((await project.run('suggest', '--all', 'next.py')).stdout).toContain('Carry each kite');
  expect(await project.json('train', '--undo')).toMatchObject({ undone: true, inUse: 'shipped' });
  expect(readFileSync(join(dirname(ledger), `${id}.safetensors`), 'utf8')).toBe('old');
});

test('tunes the default writer when no model is named', async () => {
  const env = { DOCWREN_MODELS: temporaryFolder(), DOCWREN_PYTHON: script('exit 1') };
  const { project, grow } = await shop(env, { '.github/docwren.yml': '' });
  grow();
  expect(await project.run('train')).toMatchObject(refusal(/lacks .* of HuggingFaceTB\/SmolLM3-3B/s));
});

test('only a repository that is mostly Solidity starts from the Python adapter, and only where one ships', () => {
  const settings = { transfer: 'whole' as const };
  expect(transferFor('3b', ['solidity', 'typescript', 'solidity'], settings)).toBe('whole');
  expect(transferFor('3b', ['solidity', 'typescript'], settings)).toBe('none');
  expect(transferFor('135m', ['solidity'], settings)).toBe('none');
});

test('says why it cannot train, before it sets anything up', async () => {
  const project = await Project.create(null);
  project.env.DOCWREN_PYTHON = script('exit 1');
  expect(await project.run('train')).toMatchObject(refusal(/no commits yet/));
  project.commit(modules(OLD));
  expect(await project.run('train')).toMatchObject(refusal(/There are 56 doc comments.*needs 80/));
  project.commit({ ...SETTINGS, ...modules(NEW.slice(1)) });
  expect(await project.run('train')).toMatchObject(refusal(/Only 28 usable comments were written after the first/));
  const shallow = temporaryFolder();
  project.git('clone', '--depth=1', `file://${project.root}`, shallow);
  expect(await runCli(shallow, ['train'], project.env)).toMatchObject(refusal(/shallow.*git fetch --unshallow/));
  expect(project.writer.tasks).toEqual([]);
});

test('keeps the model in use, and its own work, when time or the disk runs out', async () => {
  const DOCWREN_PYTHON = script("echo '[Errno 28] No space left on device' >&2; exit 2");
  const { project, writer, grow } = await shop({ ...models, DOCWREN_PYTHON });
  grow();
  expect(await project.run('train', '--minutes', '0.2')).toMatchObject(refusal(/0\.2 minutes leaves no time/));
  expect(await project.run('train')).toMatchObject(refusal(/disk is full, so the model in use stays/));
  expect(writer.tasks).toHaveLength(30);
  expect(existsSync(join(project.env.DOCWREN_HOME as string, 'tuned'))).toBe(false);
});
