import type { Workspace } from '../memory/index.ts';
import { compose } from '../review/compose.ts';
import type { Budget } from './budget.ts';
import { candidatesOf, MIN_HELD_OUT } from './history.ts';
import type { Run, Sitting } from './run.ts';
import type { Split } from './split.ts';
import type { Compared } from './verdict.ts';

const BATCH = 8;
/** The most of the budget that the model in use may take, once it has written enough for a test. */
const BEFORE_SHARE = 0.2;
/** An adapter may write more slowly or at greater length, and the machine may get busier. */
const SLOWER = 1.3;
const SAVING_SECONDS = 5;

/** Has the model in use write the held-out comments, as many as there is time for. */
export function writeBefore(workspace: Workspace, split: Split, run: Run, budget: Budget): Promise<void> {
  // Earlier sittings count, or each would leave less time for training than the last.
  const taken = run.state.before.seconds.reduce((sum, seconds) => sum + seconds, 0);
  const stopAt = budget.left + taken - BEFORE_SHARE * budget.seconds;
  return write(workspace, split, { run, budget, side: 'before', count: split.heldOut.length, stopAt });
}

/** Has the new adapter write the same ones. */
export function writeAfter(workspace: Workspace, split: Split, run: Run, budget: Budget): Promise<void> {
  return write(workspace, split, { run, budget, side: 'after', count: run.state.before.written.length, stopAt: 0 });
}

/** What to keep back from training, for `writeAfter`. The median leaves out the loading of the model. */
export function secondsToCompare({ seconds }: Sitting, budget: Budget): number {
  const median = seconds.toSorted((a, b) => a - b)[seconds.length >> 1] ?? 0;
  const wanted = Math.min(median * seconds.length, BEFORE_SHARE * budget.seconds);
  return SLOWER * Math.max(wanted, median * Math.ceil(MIN_HELD_OUT / BATCH)) + SAVING_SECONDS;
}

export function comparedOf({ heldOut }: Split, { state: { before, after } }: Run): Compared[] {
  return heldOut.flatMap(({ row, change: { after: placed } }, at) => {
    const [old, tuned] = [before.written[at], after.written[at]];
    const place = { path: placed.file.path, line: placed.symbol.range.startLine, symbol: placed.symbol.qualifiedName };
    return old && tuned ? { ...place, original: row.summary, before: old, after: tuned } : [];
  });
}

interface Turn {
  run: Run;
  budget: Budget;
  side: 'before' | 'after';
  count: number;
  /** It stops early with this many seconds left. */
  stopAt: number;
}

/** Through the steps of `suggest --all`, and so through the quantised model, with the memory as of the cut. */
async function write(workspace: Workspace, split: Split, { run, budget, side, count, stopAt }: Turn): Promise<void> {
  const { written, seconds } = run.state[side];
  const label = side === 'before' ? 'Testing the model in use' : 'Testing the new adapter';
  const quiet = { ...workspace, onProgress: undefined };
  while (written.length < count) {
    if (written.length >= MIN_HELD_OUT && budget.left <= stopAt + (seconds.at(-1) ?? 0)) break;
    await budget.proceed('compare the two models');
    workspace.onProgress?.({ label, done: written.length, total: count });
    const start = budget.spent;
    const candidates = candidatesOf(split.heldOut.slice(written.length, Math.min(count, written.length + BATCH)));
    await compose(quiet, { ...split, all: true }, candidates);
    for (const { summary } of candidates)
      written.push({ text: summary?.text ?? '', confidence: summary?.confidence ?? 0 });
    seconds.push(budget.spent - start);
    await run.save();
  }
}
