import type { Workspace } from '../memory/index.ts';
import { helpfulReferences } from '../review/verify/references.ts';
import { recall } from '../review/write/recall.ts';
import type { Budget } from './budget.ts';
import { type Encoding, type Example, toExample } from './example.ts';
import { candidatesOf, MIN_TRAINING } from './history.ts';
import type { Split } from './split.ts';

const BATCH = 64;
const BUDGET_SHARE = 0.1;

/**
 * The training rows as token ids, twice over, under the two prompts that the product writes from: with the references
 * that it expects to help, and with none. They take turns, so that a run that ends early has learned both.
 */
export async function lessonsOf(
  { model, onProgress }: Workspace,
  { memory, training }: Split,
  encoding: Encoding,
  budget: Budget,
): Promise<Example[]> {
  const passes: [Example[], Example[]] = [[], []];
  const end = budget.spent + BUDGET_SHARE * budget.seconds;
  for (let at = 0; at < training.length && (at < MIN_TRAINING || budget.spent < end); at += BATCH) {
    await budget.proceed('prepare the examples');
    onProgress?.({ label: 'Preparing examples', done: at, total: training.length });
    const batch = training.slice(at, at + BATCH);
    const candidates = candidatesOf(batch);
    await recall(memory, candidates);
    const helpful = await helpfulReferences(model, candidates);
    for (const [index, { row }] of batch.entries()) {
      for (const [pass, examples] of passes.entries()) {
        const example = toExample(row, (index + pass) % 2 ? [] : (helpful[index] ?? []), encoding, pass);
        if (example) examples.push(example);
      }
    }
  }
  return passes.flat();
}
