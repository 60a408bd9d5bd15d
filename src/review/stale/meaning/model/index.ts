// The screen, the sieve, the judge and the repair, for one comment after another until the time is up.
import { settingsFor } from '../../../../config/index.ts';
import type { Workspace } from '../../../../memory/index.ts';
import { contentWords } from '../../../../text/index.ts';
import type { Skipped } from '../../../report.ts';
import type { Finding } from '../../finding.ts';
import { textOf } from '../sentences.ts';
import { findingAt, type Suspect } from '../suspects.ts';
import { type Excerpt, excerptOf } from './excerpt.ts';
import type { Verdict } from './judge.ts';
import { rewritten } from './rewrite.ts';
import { type Screened, screened } from './screen.ts';
import { weigh } from './weigh.ts';
import { meaningWeights } from './weights.ts';

/** The model's time for one review. It does not count the download, or the wait for a turn. */
const BUDGET_MS = 300_000;
/** Of a comment that has no old version, and so no screen. */
const MAX_SENTENCES = 12;

export type Judge = Pick<Workspace, 'model' | 'settings' | 'signal' | 'inTurn' | 'onProgress'>;

export async function judged(judge: Judge, suspects: Suspect[]): Promise<{ findings: Finding[]; skipped: Skipped[] }> {
  const { model, onProgress, inTurn = (work) => work().then(() => true) } = judge;
  const findings: Finding[] = [];
  const skipped: Skipped[] = [];
  const leave = ({ after: { view, symbol, span } }: Suspect, detail: string) => {
    const [path, line] = [view.file.path, view.lineAt(span.start)];
    skipped.push({ path, symbol: symbol?.qualifiedName ?? null, reason: 'not-judged', line, detail });
  };
  const queue = suspects.flatMap((suspect) => {
    const excerpt = excerptOf(suspect);
    if (!excerpt) leave(suspect, 'There is too much code for the model to read.');
    const sentences = excerpt ? worthReading(suspect, excerpt) : [];
    return excerpt && sentences[0] ? { suspect, excerpt, sentences, suspicion: sentences[0].suspicion } : [];
  });
  queue.sort((a, b) => b.suspicion - a.suspicion || a.excerpt.diff.length - b.excerpt.diff.length);

  let left = BUDGET_MS;
  for (const [done, { suspect, excerpt, sentences }] of queue.entries()) {
    let weighed: Verdict[] | undefined;
    const work = async () => {
      await model.describe(judge.signal);
      onProgress?.({ label: 'Reading comments', done, total: queue.length });
      const [started, timeout] = [Date.now(), AbortSignal.timeout(left)];
      const signal = judge.signal ? AbortSignal.any([judge.signal, timeout]) : timeout;
      try {
        const all = await weigh(model, excerpt, sentences, signal);
        for (const one of all.filter(({ isFalse }) => isFalse))
          findings.push(await findingOf(judge, suspect, excerpt, one));
        weighed = all;
      } catch (error) {
        if (!timeout.aborted || judge.signal?.aborted) throw error;
      }
      left -= Date.now() - started;
    };
    if (left > 0 && !(await inTurn(work))) left = 0;
    const failure = weighed?.find((one) => one.failure)?.failure;
    if (!weighed) leave(suspect, 'The time ran out.');
    else if (failure) leave(suspect, failure);
    else if (!suspect.before && sentences.length < suspect.sentences.length)
      leave(suspect, `Only ${MAX_SENTENCES} of its sentences were read.`);
  }
  if (queue.length > 0) onProgress?.({ label: 'Reading comments', done: queue.length, total: queue.length });
  return { findings, skipped };
}

export function worthReading({ before, sentences }: Suspect, excerpt: Excerpt): Screened[] {
  if (before) return screened(excerpt, sentences, meaningWeights().screen);
  return sentences.slice(0, MAX_SENTENCES).map((sentence) => ({ sentence, suspicion: 0 }));
}

function sharedWith(words: Set<string>, text: string): number {
  return [...contentWords(text)].filter((word) => words.has(word)).length;
}

async function findingOf(judge: Judge, { before, after }: Suspect, { changed }: Excerpt, weighed: Verdict) {
  const { sentence, rewrite } = weighed;
  const words = contentWords(`${sentence.sentence} ${rewrite?.text ?? ''}`);
  const [cause] = changed.toSorted((a, b) => sharedWith(words, b.text) - sharedWith(words, a.text));
  const { minConfidence } = settingsFor(judge.settings, after.view.file.path);
  return {
    ...findingAt(after, sentence, cause?.line ?? null),
    detail: `A model found that ${before ? 'the change made this false' : 'the code contradicts this'}: “${textOf(sentence)}”`,
    // Without a change, nothing tells whether the comment or the code is wrong.
    splices: before && rewrite ? await rewritten(judge, after, sentence, rewrite, minConfidence) : [],
    byModel: true,
  } satisfies Finding;
}
