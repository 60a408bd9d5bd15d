import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeWhole } from '../../../model-runner/write-whole.ts';
import { digestOf } from '../../../src/languages/identity.ts';
import type { Answer, CallOptions, LanguageModel } from '../../../src/model/index.ts';
import { dot } from '../../../training/discriminator/regression.ts';
import { CACHE } from '../../languages/cache.ts';

/** Keeps each answer on disk with its whole state, so that a run can stop and go on, and a new fit costs no model time. */
export function remembering(model: LanguageModel): LanguageModel {
  const once =
    <Task>(ask: (tasks: Task[]) => Promise<Answer[]>) =>
    async (tasks: Task[], { directions }: CallOptions = {}) => {
      const folder = join(CACHE, 'meaning', (await model.describe()).id);
      mkdirSync(folder, { recursive: true });
      const fileOf = (task: Task) => join(folder, `${digestOf([JSON.stringify(task)])}.json`);
      const unknown = tasks.filter((task) => !existsSync(fileOf(task)));
      for (const [at, answer] of (await ask(unknown)).entries()) {
        const state = answer.state.map((value) => +value.toPrecision(4));
        await writeWhole(fileOf(unknown[at] as Task), JSON.stringify({ ...answer, state }));
      }
      return tasks.map((task) => {
        const answer: Answer = JSON.parse(readFileSync(fileOf(task), 'utf8'));
        return { ...answer, state: directions?.map((direction) => dot(answer.state, direction)) ?? answer.state };
      });
    };
  return { ...model, generate: once(model.generate), score: once(model.score) };
}
