// docwren's side of the race: the product's own recall, writing and discriminator, with the runner in its own process.
import { openRunner } from '../../model-runner/client.ts';
import type { Answer, GenerateTask, ScoreTask } from '../../model-runner/protocol.ts';
import { homeFolder } from '../../src/config/index.ts';
import { recallFor } from '../../src/eval/evaluate.ts';
import type { LanguageModel } from '../../src/model/index.ts';
import { localModel } from '../../src/model/local.ts';
import { draftOf } from '../../src/review/candidate.ts';
import { writeSentences } from '../../src/review/sentences.ts';
import { Sections } from '../../src/review/write/fields.ts';
import { writeTask } from '../../test/support/write-task.ts';
import { timed } from './engine.ts';
import type { realFunctions } from './functions.ts';
import { peakMb, runnerProcess, secondsOf } from './proc.ts';
import type { Common } from './run.ts';

export interface Asked {
  task: GenerateTask | ScoreTask;
  answer: Answer;
}

const SECTIONS = new Set(['parameters', 'returns', 'throws'] as const);

/** Documents the functions with a new runner, and gives all that it was asked. Its start is timed apart. */
export async function runShipped(
  { rows, memory }: Awaited<ReturnType<typeof realFunctions>>,
  { model: named }: Common,
  env: Record<string, string>,
) {
  const runner = openRunner({ home: homeFolder('cache'), env });
  try {
    const local = localModel(runner, { model: named });
    const asked: Asked[] = [];
    const model = recording(local, asked);
    await recallFor({ model }, rows, memory);
    await local.embed({ role: 'code', texts: ['ready'], tuned: true });
    await local.describe();
    const pid = runnerProcess();
    const withRunner = async (work: () => Promise<unknown>) => {
      const before = secondsOf(pid);
      const { wall, processor } = await timed(work);
      return { wall, processor: processor + secondsOf(pid) - before };
    };
    const start = await withRunner(() => local.generate([{ ...writeTask({}), maxTokens: 1 }]));
    const time = await withRunner(async () => {
      const references = await recallFor({ model }, rows, memory);
      const drafts = rows.map((row) => ({ ...draftOf(row), references: references.get(row) ?? [], row }));
      await writeSentences({ model, settings: { decoding: 'greedy' } }, drafts, ({ summary, row }) =>
        summary?.isSure ? new Sections(row.symbol, SECTIONS, () => null).fields : [],
      );
    });
    return { start, time, asked, peakMb: peakMb(pid) };
  } finally {
    await runner.close();
  }
}

/** It also keeps the memory's vectors, as a repository's index does. */
function recording(model: LanguageModel, asked: Asked[]): LanguageModel {
  const index = new Map<string, Promise<Float32Array[]>>();
  const noted = (tasks: Asked['task'][], answers: Answer[]) => {
    asked.push(...tasks.map((task, at) => ({ task, answer: answers[at] as Answer })));
    return answers;
  };
  return {
    describe: model.describe,
    generate: async (tasks, options) => noted(tasks, await model.generate(tasks, options)),
    score: async (tasks, options) => noted(tasks, await model.score(tasks, options)),
    embed(request) {
      if (request.role === 'code' || request.tuned) return model.embed(request);
      const key = JSON.stringify(request.texts);
      index.set(key, index.get(key) ?? model.embed(request));
      return index.get(key) as Promise<Float32Array[]>;
    },
  };
}
