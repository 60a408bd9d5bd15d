import type { Tokenizer } from '../../model-runner/inference/tokenizer.ts';
import type { Reference } from '../../model-runner/protocol.ts';
import type { Workspace } from '../memory/index.ts';
import { assign } from '../review/assignments.ts';
import type { Budget } from './budget.ts';
import { type Example, toExample } from './example.ts';
import { MIN_TRAINING } from './history.ts';
import type { Split } from './split.ts';

const BATCH = 128;
const BUDGET_SHARE = 0.1;

/**
 * The training rows as token ids, twice over. The first pass shows each what the product would recall, and the second
 * the best of those with the two that were not shown.
 */
export async function lessonsOf(
  { onProgress }: Workspace,
  { memory, training }: Split,
  tokenizer: Tokenizer,
  budget: Budget,
): Promise<Example[]> {
  const passes: [Example[], Example[]] = [[], []];
  const learned = new Set<string>();
  const end = budget.spent + BUDGET_SHARE * budget.seconds;
  for (let at = 0; at < training.length && (at < MIN_TRAINING || budget.spent < end); at += BATCH) {
    await budget.proceed('prepare the examples');
    onProgress?.({ label: 'Preparing examples', done: at, total: training.length });
    const batch = training.slice(at, at + BATCH);
    const changes = batch.map(({ change }) => change);
    const assignments = await assign(memory, changes);
    for (const [index, { row }] of batch.entries()) {
      const references = assignments[index]?.references ?? [];
      const [first, second] = [references, references.toSpliced(1, 2)].map((shown, pass) =>
        toExample(row, shown, tokenizer, pass),
      );
      if (!first || !second) continue;
      learned.add(row.summary);
      passes[0].push({ ...first, recalled: newlyQuoted(first, references, learned) });
      passes[1].push({ ...second, recalled: [] });
    }
  }
  return passes.flat();
}

/** A few comments are recalled for a great many symbols. Scored each time, they would be learned by heart. */
function newlyQuoted({ recalled, segments, prompt }: Example, references: Reference[], learned: Set<string>): number[] {
  const summaryAt = (position: number) => references[segments.at(position - prompt + 1) as number]?.summary ?? '';
  const fresh = recalled.filter((position) => !learned.has(summaryAt(position)));
  for (const position of fresh) learned.add(summaryAt(position));
  return fresh;
}
