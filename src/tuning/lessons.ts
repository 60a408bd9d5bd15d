import type { Workspace } from '../memory/index.ts';
import { helpfulReferences } from '../review/verify/references.ts';
import { recall } from '../review/write/recall.ts';
import type { Budget } from './budget.ts';
import { type Encoding, type Example, toExample } from './example.ts';
import { candidatesOf, MIN_TRAINING } from './history.ts';
import { sortedBy } from './lots.ts';
import type { Split } from './split.ts';

const BATCH = 64;
const BUDGET_SHARE = 0.05;
/** In tokens. Time goes by the token, so a short budget learns more from several short prompts than from one long. */
const LENGTH_STEP = 192;

/**
 * The training rows as token ids, in the order in which to read them. They take turns under the two prompts that the
 * product writes from: with the references that it expects to help, and with none.
 */
export async function lessonsOf(
  { model, onProgress }: Workspace,
  { memory, training }: Split,
  encoding: Encoding,
  budget: Budget,
): Promise<Example[]> {
  const examples: Example[] = [];
  const end = budget.spent + BUDGET_SHARE * budget.seconds;
  for (let at = 0; at < training.length && (at < MIN_TRAINING || budget.spent < end); at += BATCH) {
    await budget.proceed('prepare the examples');
    onProgress?.({ label: 'Preparing examples', done: at, total: training.length });
    const batch = training.slice(at, at + BATCH);
    const candidates = candidatesOf(batch);
    await recall(memory, candidates);
    const helpful = await helpfulReferences(model, candidates);
    for (const [index, { row }] of batch.entries()) {
      const example = toExample(row, index % 2 ? [] : (helpful[index] ?? []), encoding, 0);
      if (example) examples.push(example);
    }
  }
  return sortedBy(examples, ({ segments }) => Math.floor(segments.length / LENGTH_STEP));
}
