import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { isDeepStrictEqual } from 'node:util';
import { Tokenizer } from '../../model-runner/inference/tokenizer.ts';
import type { Progress, Runner } from '../../model-runner/protocol.ts';
import { readModelSettings } from '../../model-runner/weights/settings.ts';
import { obtainSourceFiles } from '../../model-runner/weights/source-files.ts';
import { writeWhole } from '../../model-runner/write-whole.ts';
import { UserError } from '../errors.ts';
import { digestOf } from '../languages/identity.ts';
import type { Workspace } from '../memory/index.ts';
import { type Base, baseOf, shippedFor, sourceOf } from './base.ts';
import { Budget, type Interruptions } from './budget.ts';
import { comparedOf, secondsToCompare, writeAfter, writeBefore } from './compare.ts';
import { MIN_HELD_OUT, TooFew } from './history.ts';
import { adapterInUse, type Tunings, type Usable, under } from './in-use.ts';
import { idOf, loadLedger, recordVerdict } from './ledger.ts';
import { lessonsOf } from './lessons.ts';
import { obtainPython, type Setup } from './python/environment.ts';
import { FULL_DISK, tune } from './python/trainer.ts';
import { type Run, RunFolder } from './run.ts';
import { heldOutCount, type Split, type Subject, splitAt, subjectAt } from './split.ts';
import { type Compared, judge, type Verdict } from './verdict.ts';

/** PyTorch and the backbone take about this long to load. */
const MIN_TRAINING_SECONDS = 10;

export interface TrainOptions extends Setup, Interruptions {
  commit: string;
  minutes: number;
  /** With no adapter and no cache of writings, which would hide how long the comparison takes. */
  runner: Runner;
  tunings: Tunings;
  /** For the run's own files. */
  folder: string;
  /** Refuses to test the same comments again, which would in the end promote a lucky adapter. */
  onlyOnNews?: boolean;
}

export interface TrainReport extends Verdict {
  version: 1;
  promoted: boolean;
  model: string;
  /** What the new adapter was compared with. */
  against: 'shipped' | 'tuned';
  commit: string;
  cut: string;
  languages: string[];
  pairs: { training: number; heldOut: number };
  /** How many were trained on, counting each pass. */
  examples: number;
  seconds: number;
  rows: Compared[];
}

/** Tunes an adapter on the repository's older comments, and promotes it if it writes the newest ones better. */
export async function train(given: Workspace, options: TrainOptions): Promise<TrainReport> {
  await checkCanTrain(given);
  const folder = new RunFolder(options.folder);
  // Only summaries are compared, and no other repository's text may enter this one's weights.
  const settings = { ...given.settings, sections: [] };
  const snapshots = folder.snapshots(given.snapshots);
  const workspace = { ...given, runner: options.runner, settings, extraMemory: [], snapshots };
  try {
    return await folder.alone(() => sit(workspace, folder, options));
  } catch (cause) {
    if (!FULL_DISK.test(String(cause))) throw cause;
    throw new UserError(
      'The disk is full, so the model in use stays in use.',
      `Free 100 MB for ${folder.path}, and train again to go on.`,
      { cause },
    );
  }
}

async function checkCanTrain({ repository, settings }: Workspace): Promise<void> {
  if (!settings.tuned) throw new UserError('The settings say `tuned: false`.', 'Remove that to train.');
  if (process.env.DOCWREN_WRITER_URL) {
    throw new UserError('The model at DOCWREN_WRITER_URL writes here, and cannot be tuned.', 'Unset it to train.');
  }
  if (await repository.isShallow()) {
    throw new UserError(
      'This clone is shallow, so it cannot tell new comments from old.',
      'Run `git fetch --unshallow` (in GitHub Actions, set `fetch-depth: 0`).',
    );
  }
}

async function sit(workspace: Workspace, folder: RunFolder, options: TrainOptions): Promise<TrainReport> {
  const { tunings, onNotice } = options;
  const budget = new Budget(options.minutes, options);
  const rival = await adapterInUse(workspace, { ...tunings, onSetAside() {} });
  const { run, subject, base } = await openRun(workspace, folder, { ...options, budget, rival: rival?.id });
  const { commit, cut } = run.state;
  const split = await splitAt(workspace, subject, run.state, budget).catch(async (error) => {
    // Resumed, this run could only fail again.
    if (error instanceof TooFew) await folder.clear();
    throw error;
  });
  const training = split.training.length;
  onNotice(
    `Learning from ${training} comments up to ${cut.slice(0, 7)}, and holding out ${split.heldOut.length} newer.`,
  );

  const writing = (adapter: Usable | null) => ({ ...workspace, runner: under(workspace.runner, async () => adapter) });
  const { bytes, id, examples } = await obtainAdapter(writing(rival), { run, split, subject, budget }, options);
  const candidate = { file: folder.file('adapter'), languages: subject.languages, discount: 0 };
  await writeAfter(writing(candidate), split, run, budget);

  const rows = comparedOf(split, run);
  const verdict = judge(rows);
  const promoted = verdict.verdict === 'gain';
  const languages = [...new Set(split.heldOut.slice(0, rows.length).map(({ row }) => row.language))].sort();
  const tuned = { id, base, languages, cut, discount: verdict.discount };
  await recordVerdict(tunings.store, { commit, base }, promoted ? { tuned, bytes } : null);
  await folder.clear();
  const facts = { model: base.model, against: rival ? 'tuned' : 'shipped', commit, cut, languages } as const;
  const counts = { pairs: { training, heldOut: rows.length }, examples, seconds: Math.round(budget.spent) };
  return { version: 1, promoted, ...verdict, ...facts, ...counts, rows };
}

/** The unfinished run, even if commits have come since, or else a new one. */
async function openRun(
  workspace: Workspace,
  folder: RunFolder,
  options: TrainOptions & { budget: Budget; rival: string | undefined },
): Promise<{ run: Run; subject: Subject; base: Base }> {
  const { repository, settings } = workspace;
  const { commit, budget, rival, tunings, onNotice } = options;
  const { version } = createRequire(import.meta.url)('#root/package.json');
  const lookAt = async (commit: string) => {
    const subject = await subjectAt(workspace, commit);
    const base = await baseOf(settings.model, subject.languages[0] ?? '');
    return { subject, base, fingerprint: digestOf([JSON.stringify([version, base, rival, settings])]) };
  };

  const run = await folder.unfinished();
  const begun = run?.state.commit ?? '';
  if (run && (await repository.mergeBase(begun, commit).catch(() => null)) === begun) {
    const { fingerprint, ...found } = await lookAt(begun);
    if (fingerprint === run.state.fingerprint) {
      onNotice(`Going on with the run that began at ${begun.slice(0, 7)}.`);
      return { run, ...found };
    }
  }
  const { subject, base, fingerprint } = await lookAt(commit);
  const tried = options.onlyOnNews ? (await loadLedger(tunings.store))?.tried : null;
  if (tried && isDeepStrictEqual(tried.base, base) && (await repository.resolve(tried.commit))) {
    const { length } = await subject.history.newSince(tried.commit);
    if (length < MIN_HELD_OUT) throw new TooFew(`Only ${length} usable comments are new since the last run.`);
  }
  const wanted = heldOutCount(subject, budget.minutes);
  const cut = await subject.history.findCut(wanted, budget);
  return { run: await folder.begin({ fingerprint, commit, cut, wanted }), subject, base };
}

/** Tests the model in use first, since that tells how long the comparison will take, and trains for the rest. */
async function obtainAdapter(
  workspace: Workspace,
  { run, split, subject, budget }: { run: Run; split: Split; subject: Subject; budget: Budget },
  setup: Setup,
): Promise<{ bytes: Buffer; id: string; examples: number }> {
  const { folder, state } = run;
  const kept = await readFile(folder.file('adapter')).catch(() => null);
  if (kept && state.trained?.id === idOf(kept)) return { bytes: kept, ...state.trained };

  const { settings, onProgress } = workspace;
  const python = await budget.apart(() => obtainPython(setup));
  const backbone = await budget.apart(() => obtainBackbone(workspace, setup));
  await split.memory.recall();
  if (!existsSync(folder.file('checkpoint'))) {
    await writeBefore(workspace, split, run, budget);
    const lessons = await lessonsOf(workspace, split, await Tokenizer.load(backbone), budget);
    await writeWhole(folder.file('examples'), lessons.map((lesson) => `${JSON.stringify(lesson)}\n`).join(''));
  }
  const reserve = secondsToCompare(state.before, budget);
  await budget.proceed('train', reserve + MIN_TRAINING_SECONDS);
  const { model } = settings;
  const start = await shippedFor(model, subject.languages[0] ?? '');
  const examples = await tune(
    { python, model, backbone, start, folder, seconds: budget.left - reserve, onProgress },
    budget,
  );
  const bytes = await readFile(folder.file('adapter'));
  state.trained = { id: idOf(bytes), examples };
  state.after = { written: [], seconds: [] };
  await run.save();
  return { bytes, ...state.trained };
}

async function obtainBackbone({ settings, onProgress }: Workspace, { cache, onNotice }: Setup): Promise<string> {
  let isAnnounced = false;
  const report = (progress: Progress) => {
    if (!isAnnounced) onNotice(`${progress.label}: ${Math.round(progress.total / 1e6)} MB.`);
    isAnnounced = true;
    onProgress?.(progress);
  };
  return obtainSourceFiles(await sourceOf(settings.model), readModelSettings(cache, process.env, report));
}
