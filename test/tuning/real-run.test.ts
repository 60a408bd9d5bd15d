import { existsSync, readdirSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import type { Answer } from '../../model-runner/protocol.ts';
import { start } from '../app/process.ts';
import { program, run } from '../app/programs.ts';
import { until } from '../app/until.ts';
import { temporaryFolder } from '../support/files.ts';
import { type ModelEnv, prepareTestModels } from '../support/models.ts';
import { CLI } from '../support/project.ts';
import { definition, script, shop } from './support.ts';

let models: ModelEnv;
let python: string;
beforeAll(async () => {
  models = await prepareTestModels();
  python = process.env.DOCWREN_PYTHON || (await trainingPython());
});

/** That of `training/test`, so that PyTorch is downloaded once. */
async function trainingPython(): Promise<string> {
  const uv = await program({ names: ['uv'], conda: 'uv' });
  const ask = ['python', '-c', 'import sys; print(sys.executable)'];
  return (await run(uv, ['run', '--quiet', '--locked', '--project', 'training', ...ask])).stdout.trim();
}

/** How likely the real model found each reply that it has written, oldest first. */
function likelihoodsIn(home: string): number[][] {
  const folder = join(home, 'writings');
  const stored = gunzipSync(readFileSync(join(folder, readdirSync(folder)[0] as string)));
  return JSON.parse(String(stored)).answers.map(([, { logProbabilities }]: [string, Answer]) => logProbabilities);
}

test('trains with PyTorch, goes on after kill -9, and the real model writes under the result', async () => {
  const log = join(temporaryFolder(), 'log');
  const few = 'head -8 examples.jsonl > few; mv few examples.jsonl';
  const DOCWREN_PYTHON = script(`${few}; ${python} "$@" | tee ${log}; echo ended >> ${log}`);
  const { project, writer, grow } = await shop({ ...models, DOCWREN_PYTHON });
  grow();
  const runs = join(project.env.DOCWREN_HOME as string, 'runs');
  const killed = start([CLI, 'train'], project.root, project.env);
  onTestFinished(() => void killed.child.kill());
  await killed.says(/(Learning)/);
  const folder = join(runs, readdirSync(runs).sort()[0] as string);
  await until(() => existsSync(join(folder, 'checkpoint.pt')) || killed.child.exitCode !== null, 300);
  expect((await killed.kill()).code, killed.output.log).toBeNull();
  await until(() => readFileSync(log, 'utf8').includes('ended'));
  // Spares the test the wait for a dead process's lock.
  utimesSync(`${folder}.lock`, 0, 0);

  project.commit({ 'later.py': definition('add_later', 'Put one more in when it is later.') });
  const { stdout, stderr } = await project.run('train', '--format', 'json');
  expect(stderr).toContain('Going on with the run');
  expect(JSON.parse(stdout)).toMatchObject({
    promoted: true,
    pairs: { training: 8 },
    examples: 16,
    commit: project.git('rev-parse', 'HEAD~'),
  });
  expect(readFileSync(log, 'utf8')).toMatch(/^{"stage": "reading", "done": 8, "total": 8}\n.*"training", "done": 8,/);
  expect(writer.tasks).toHaveLength(60);
  expect(readdirSync(folder)).toEqual([]);

  project.env.DOCWREN_RUNNER_URL = '';
  project.write({ 'next.py': definition('move_kite') });
  const suggested = await project.run('suggest', '--all', 'next.py', '--format', 'json');
  expect(suggested.stderr).toContain('using the adapter');
  expect(JSON.parse(suggested.stdout).suggestions).toMatchObject([{ symbol: 'move_kite' }]);

  const tuned = likelihoodsIn(project.env.DOCWREN_HOME as string);
  await project.json('train', '--undo');
  await project.suggest('--all', 'next.py');
  // Two steps seldom change the words.
  const untuned = likelihoodsIn(project.env.DOCWREN_HOME as string).slice(tuned.length);
  expect(untuned[0]?.length).toBeGreaterThan(0);
  expect(tuned).not.toContainEqual(untuned[0]);
}, 400_000);
