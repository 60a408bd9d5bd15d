// Joins write/ and verify/: judge the references, generate, filter. Every sentence that a model writes comes from here.
import type { Remembered, Workspace } from '../memory/index.ts';
import type { Draft, Field } from './candidate.ts';
import { groupBy } from './group-by.ts';
import { type Calibration, type Choice, directionsFor, isOffered, verify } from './verify/index.ts';
import { duplicateAmong, helpfulReferences } from './verify/references.ts';
import { type Asking, fieldWordings, type Plan, summaryWordings } from './write/index.ts';
import { PROMPT_VERSION, type Register } from './write/prompt.ts';

/** A batch ends at this many symbols or characters of code, so that the runner still holds it when its fields are asked. */
const BATCH = { symbols: 6, characters: 7000 };
/** About how much of a batch's time has gone when the first and the second try at its summaries end. */
const SHARES = { firstTry: 0.65, secondTry: 0.8 };
/** How many wordings of a summary `decoding: beam` weighs at once, and a second try makes up from the code alone. */
const WORDINGS = 4;
/** Below this confidence, the model has seldom understood the code well enough for a second try to help. */
const WORTH_A_SECOND_TRY = 0.5;

export interface Writer
  extends Pick<Workspace, 'model' | 'adapterFor' | 'thresholdShift' | 'signal' | 'inTurn' | 'onProgress'> {
  settings: Pick<Workspace['settings'], 'decoding'>;
  register?: Register;
}

/**
 * Gives each draft that lacks one a summary, or the reason why it has none, and then describes the fields that
 * `fieldsOf` names for it.
 */
export async function writeSentences<D extends Draft>(
  writer: Writer,
  drafts: D[],
  fieldsOf: (draft: D) => Field[] = () => [],
): Promise<void> {
  const { model, signal, register, onProgress, inTurn = (work) => work().then(() => true) } = writer;
  let done = 0;
  const write = async (batch: D[]) => {
    const directions = directionsFor(await model.describe(signal));
    const report = (share: number) =>
      onProgress?.({ label: 'Writing', done: done + share * batch.length, total: drafts.length });
    report(0);
    const tuned = await writer.adapterFor?.(batch[0]?.subject.language ?? '');
    const adapter = tuned ? { name: tuned.file, promptVersion: PROMPT_VERSION } : undefined;
    const asking = (from: number, to: number) => {
      const onShare = (share: number) => report(from + share * (to - from));
      return { model, register, options: { signal, directions, adapter, onShare } };
    };
    const calibration = { discount: tuned?.discount ?? 0, thresholdShift: writer.thresholdShift };
    const lacking = batch.filter(({ summary }) => !summary);
    await writeSummaries(writer, asking, lacking, calibration);
    for (const draft of batch) draft.fields = draft.summary ? fieldsOf(draft) : [];
    await writeFields(asking(SHARES.secondTry, 1), batch, calibration);
    done += batch.length;
  };
  for (const batch of batchesOf(drafts)) {
    if (!(await inTurn(() => write(batch)))) for (const draft of batch) draft.skipped ??= { reason: 'out-of-time' };
  }
  if (done > 0) onProgress?.({ label: 'Writing', done, total: done });
}

/** One adapter serves a batch, and so one language. */
function* batchesOf<D extends Draft>(drafts: D[]): Generator<D[]> {
  for (const group of groupBy(drafts, ({ subject }) => subject.language).values()) {
    let [batch, characters]: [D[], number] = [[], 0];
    for (const draft of group) {
      characters += draft.subject.code.length;
      if (batch.length === BATCH.symbols || (batch.length > 0 && characters > BATCH.characters)) {
        yield batch;
        [batch, characters] = [[], draft.subject.code.length];
      }
      batch.push(draft);
    }
    yield batch;
  }
}

/** Wordings from the code alone, one with the references that are expected to help, and a duplicate's own. */
export async function planSummaries<Reference extends Remembered>(
  { model, signal, settings }: Writer,
  drafts: Draft<Reference>[],
): Promise<Plan<Reference>[]> {
  const { isOpen } = await model.describe(signal);
  const helpful = await helpfulReferences(model, drafts, signal);
  return drafts.map((draft, at) => {
    const shown = helpful[at] ?? [];
    const referenced = shown.length > 0 ? [{ shown, variant: 0 }] : [];
    // The runner writes a second wording from the same reading of the code. An endpoint would be sent it all again.
    const usual = isOpen ? 2 : 1;
    const length = settings.decoding === 'beam' ? WORDINGS - referenced.length : usual;
    const copied = duplicateAmong(draft.subject, shown);
    return {
      draft,
      written: [...fromCodeAlone(length + (draft.moreWordings ?? 0)), ...referenced],
      given: copied ? [{ shown, text: copied.summary, copied }] : [],
    };
  });
}

async function writeSummaries(
  writer: Writer,
  asking: (from: number, to: number) => Asking,
  drafts: Draft[],
  calibration: Calibration,
): Promise<void> {
  const { model, signal } = writer;
  const choices = new Map<Draft, Choice>();
  const tryPlans = async (plans: Plan<Remembered>[], from: number, to: number) => {
    const wordings = await summaryWordings(asking(from, to), plans);
    const asked = plans.map(({ draft }, at) => {
      const earlier = choices.get(draft)?.wordings ?? [];
      return { draft, field: null, wordings: [...earlier, ...(wordings[at] ?? [])] };
    });
    for (const [at, verdict] of (await verify(model, asked, { signal, ...calibration })).entries()) {
      const choice = asked[at] as Choice;
      choices.set(choice.draft, choice);
      Object.assign(choice.draft, 'reason' in verdict ? { skipped: verdict } : { summary: verdict });
    }
  };
  const plans = await planSummaries(writer, drafts);
  await tryPlans(plans, 0, SHARES.firstTry);
  const { isOpen } = await model.describe(signal);
  if (isOpen) await tryPlans(plans.flatMap(secondTry), SHARES.firstTry, SHARES.secondTry);
}

/** Further wordings, for a summary that came near to going out. The runner still holds its reading of the code. */
function secondTry({ draft, written }: Plan<Remembered>): Plan<Remembered>[] {
  const { summary } = draft;
  if (!summary || summary.confidence < WORTH_A_SECOND_TRY || isOffered(summary, draft)) return [];
  const further = fromCodeAlone(WORDINGS).slice(written.filter(({ shown }) => shown.length === 0).length);
  return further.length > 0 ? [{ draft, written: further, given: [] }] : [];
}

function fromCodeAlone(length: number): Plan<never>['written'] {
  return Array.from({ length }, (_, variant) => ({ shown: [], variant }));
}

async function writeFields(asking: Asking, drafts: Draft[], calibration: Calibration): Promise<void> {
  const asked = drafts.flatMap((draft) => draft.fields.map((field): [Draft, Field] => [draft, field]));
  const wordings = await fieldWordings(asking, asked);
  const choices = asked.map(([draft, field], at) => ({ draft, field, wordings: wordings.slice(at, at + 1) }));
  for (const [at, verdict] of (await verify(asking.model, choices, { ...asking.options, ...calibration })).entries()) {
    if ('text' in verdict) (asked[at] as [Draft, Field])[1].description = verdict;
  }
}
