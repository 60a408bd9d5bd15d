import { join } from 'node:path';
import { homeFolder } from '../config/index.ts';
import { UserError } from '../errors.ts';
import { Repository } from '../git/index.ts';
import { digestOf } from '../languages/identity.ts';
import { isCurrent } from '../tuning/base.ts';
import { undo } from '../tuning/ledger.ts';
import { type TrainReport, train } from '../tuning/train.ts';
import { MAX_CHANCE, MIN_FALL } from '../tuning/verdict.ts';
import { localTunings } from './local/tunings.ts';
import { withWorkspace } from './local/workspace.ts';
import { colour, counted, inert, printJson, printLines } from './terminal/output.ts';

const SHOWN = 3;

interface Options {
  minutes: number;
  undo?: boolean;
  model?: string;
  repository?: number;
  format: 'text' | 'json';
}

export async function run({ minutes, undo: isUndo, repository: id, model, format }: Options): Promise<void> {
  if (isUndo) return runUndo(id, format);
  if (id !== undefined) {
    throw new UserError('`--repository` goes only with `--undo`.', 'Set DOCWREN_TRAIN_CRON to have the service train.');
  }
  const report = await withWorkspace(
    async (workspace, { runner, onNotice }) => {
      const { repository } = workspace;
      const [cache, commit] = [homeFolder('cache'), await repository.head()];
      const folder = join(cache, 'runs', digestOf([repository.root]));
      const tunings = localTunings(repository, onNotice);
      return train(workspace, { commit, minutes, runner, cache, folder, tunings, onNotice });
    },
    { model },
  );
  if (format === 'json') printJson(report);
  else printLines(textOf(report));
}

async function runUndo(id: number | undefined, format: Options['format']): Promise<void> {
  const local = async () => undo(localTunings(await Repository.open(process.cwd()), () => {}).store);
  const { undone, next } = await (id === undefined ? local() : undoInService(id));
  const tuned = next && (await isCurrent(next.base)) ? next : null;
  if (format === 'json') return printJson({ version: 1, undone: undone !== null, inUse: tuned ? 'tuned' : 'shipped' });
  const inUse = tuned ? `The one before it, tuned up to ${tuned.cut.slice(0, 7)}, is` : 'The untuned model is';
  printLines([`${undone ? 'Removed the tuned adapter.' : 'There is no tuned adapter to remove.'} ${inUse} in use.`]);
}

async function undoInService(id: number) {
  const { findDatabase } = await import('./local/find-database.ts');
  const { withState } = await import('./local/state.ts');
  const { knownRepository, tuningsOf } = await import('../store/index.ts');
  await findDatabase();
  return withState(async (database) => {
    if (await knownRepository(database, id)) return undo(tuningsOf(database, id));
    throw new UserError(`The service knows no repository ${id}.`, 'Give the `repositoryId` from its log.');
  });
}

function textOf(report: TrainReport): string[] {
  const { rows, scores, loss, rejected, pairs, examples, seconds, against } = report;
  const changed = rows.filter(({ before, after }) => before.text !== after.text);
  const samples = changed
    .slice(0, SHOWN)
    .flatMap(({ path, line, symbol, original, before, after }) => [
      `${colour.bold(inert(`${path}:${line}`))} ${colour.cyan(inert(symbol))}`,
      ...[`  author  ${original}`, `  before  ${before.text}`, `  after   ${after.text}`].map((s) =>
        inert(s).trimEnd(),
      ),
      '',
    ]);
  const line = (label: string, cells: string[]) => label.padEnd(16) + cells.map((cell) => cell.padStart(9)).join('');
  const figures = (side: 'before' | 'after') => {
    const { bleu, meteor, rougeL } = scores[side];
    const likeness = [bleu, meteor, rougeL].map((score) => score.toFixed(1));
    return [loss[side].toFixed(3), `${rejected[side]}/${rows.length}`, ...likeness];
  };
  return [
    ...samples,
    `Trained on ${counted(examples, 'example')} from ${pairs.training} comments, and compared on ${pairs.heldOut} newer ones, in ${(seconds / 60).toFixed(1)} minutes.`,
    colour.bold(line('', ['Loss', 'Rejected', 'BLEU', 'METEOR', 'ROUGE-L'])),
    line(against === 'tuned' ? 'Adapter in use' : 'Untuned model', figures('before')),
    line('New adapter', figures('after')),
    '',
    verdictOf(report),
  ];
}

function verdictOf({ verdict, loss: { before, after, chance }, rejected, model, languages }: TrainReport): string {
  const change = `the loss ${after > before ? 'rose' : 'fell'} by ${Math.abs(before - after).toFixed(3)}`;
  const luck = `chance alone gives as much in ${chance < 0.001 ? 'under 0.1' : (100 * chance).toFixed(1)}% of tests`;
  if (verdict === 'gain') {
    return colour.green(
      `Promoted: ${change}; ${luck}. The ${model} model now writes this repository's ${languages.join(', ')} with it. \`docwren train --undo\` takes it back.`,
    );
  }
  const whyNoGain =
    before - after >= MIN_FALL
      ? `but the discriminator rejects ${rejected.after - rejected.before} more of its summaries`
      : `where it must fall by ${MIN_FALL}`;
  const why = verdict === 'unproven' ? `but ${luck}, and the limit is ${100 * MAX_CHANCE}%` : whyNoGain;
  return `Not promoted: ${change}, ${why}. The model in use stays in use.`;
}
