// `suggest --interactive`: one suggestion at a time, while the model writes the next ones.
import { UserError } from '../../errors.ts';
import type { Workspace } from '../../review/index.ts';
import { PinnedTree, TakenEdits } from '../local/edited-files.ts';
import type { Overrides } from '../local/settings.ts';
import { targetOf } from '../local/target.ts';
import { withWorkspace } from '../local/workspace.ts';
import { colour, counted, inert, printLines, skippedLines } from '../terminal/output.ts';
import { hunksOf } from '../terminal/suggestions.ts';
import { decide } from './decide.ts';
import { Dialogue } from './dialogue.ts';
import { WorkAhead } from './work-ahead.ts';

const INTERRUPTED = 130;

interface Options extends Overrides {
  base?: string;
  all?: boolean;
  stale?: boolean;
}

export async function run(paths: string[], options: Options): Promise<void> {
  const dialogue = new Dialogue();
  try {
    await withWorkspace((workspace) => goThrough(workspace, dialogue, paths, options), {
      ...options,
      reporter: dialogue.reporter,
    });
  } finally {
    dialogue.close();
  }
}

async function goThrough(workspace: Workspace, dialogue: Dialogue, paths: string[], options: Options): Promise<void> {
  const { repository } = workspace;
  const head = new PinnedTree(repository);
  const ahead = new WorkAhead(workspace, { ...(await targetOf(repository, paths, options.base)), head }, options);
  const edits = new TakenEdits(repository, head);
  let [offered, taken, byHand] = [0, 0, 0];
  const next = () => dialogue.waitFor(ahead.next());
  for (let offer = await next(); offer; offer = await next()) {
    if (!offer.suggestion.edit) {
      byHand++;
      printLines(['', ...(await hunksOf([offer.suggestion], head)).slice(0, -1), colour.dim('Repair this by hand.')]);
      continue;
    }
    const decision = await decide(offer, ++offered, { dialogue, ahead, head });
    if (decision === 'stop') break;
    if (decision === 'skip') continue;
    try {
      await edits.add(decision);
      taken++;
    } catch (error) {
      // One file that cannot be written is no reason to lose the user's place in the others.
      if (!(error instanceof UserError)) throw error;
      printLines([colour.red(inert(error.message))]);
    }
  }
  const isWhole = ahead.report !== null && !dialogue.isStopped;
  const closing = [
    offered > 0 ? `Took ${taken} of ${counted(offered, 'suggestion')}.` : [],
    byHand > 0 ? `${counted(byHand, 'stale comment')} to repair by hand.` : [],
    offered + byHand === 0 && isWhole ? 'Nothing to suggest.' : [],
  ];
  printLines(['', ...skippedLines(ahead.report?.skipped ?? []), closing.flat().join(' ') || 'Stopped.']);
  if (isWhole) return;
  // All that was taken is on the disk, and some of the work in hand cannot be called off.
  await new Promise((flushed) => process.stdout.write('', flushed));
  process.exit(dialogue.isInterrupted ? INTERRUPTED : 0);
}
