import type { Reading } from '../inference/discriminator.ts';
import type { KvCache } from '../inference/kv-cache.ts';
import type { TunedDecoder } from '../inference/tuned-decoder.ts';
import type { Decoding, Phrase } from '../protocol.ts';
import { searchBeams } from './beam.ts';
import { guessNext } from './guess.ts';
import { PhraseBuilder, type PhraseRules } from './phrase.ts';

/** Tokens for the model to read, after which it writes one phrase. */
export interface Turn extends PhraseRules {
  cue: number[];
}

/** A prompt and its follow-ups. A follow-up sees the first turn, and those since as far as the cache has room. */
export type Dialogue = [first: Turn, ...followUps: Turn[]];

export interface Outcome {
  phrases: Phrase[];
  /** Of the first phrase's tokens. */
  logProbabilities: number[];
  /** The discriminator's, by the reference's rank; none without one. */
  verdicts: Float32Array[];
}

export interface Job {
  dialogue: Dialogue;
  segments: number[];
  /** Asked when the first phrase has ended. If it says no, the follow-ups are left empty. */
  goesOn?(outcome: Outcome): Promise<boolean>;
}

interface Row {
  job: Job;
  outcome: Outcome;
  builder: PhraseBuilder;
  /** What the model must read before it can choose the next token. */
  unread: number[];
  /** The prompt, less its built-in examples. */
  source: number[];
  /** The discriminator's, or none. */
  readings: Reading[];
  /** The cache's length when the first phrase ended. */
  sharedLength: number;
}

export const UNWRITTEN: Phrase = { text: '', confidence: 0, complete: false };

/** In attention every row is padded to the longest, so a longer cue is read by itself. */
const MAX_SHARED_CUE = 7;

/** A follow-up may see this many before it. */
export const REMEMBERED_TURNS = 2;

const slotsForTurn = (turn: Turn) => turn.cue.length + turn.maxTokens;

export function slotsFor([first, ...followUps]: Dialogue): number {
  const longest = followUps.map(slotsForTurn).sort((a, b) => b - a);
  return longest.slice(0, REMEMBERED_TURNS + 1).reduce((sum, slots) => sum + slots, slotsForTurn(first));
}

/**
 * Writes every turn's phrase. All rows take a step together, and a finished row goes to the next dialogue at once.
 * Each row reads a guess at its next tokens too, and keeps those that the model would have chosen.
 * Under `beam` the dialogues go one by one, and the rows serve as beams for each one's first phrase.
 */
export async function runDialogues(
  decoder: TunedDecoder,
  cache: KvCache,
  jobs: Job[],
  decoding: Decoding,
): Promise<Outcome[]> {
  const { tokenizer, shape } = decoder.backbone;
  const outcomes: Outcome[] = [];
  const rows: Row[] = [];

  async function open(index: number, job: Job): Promise<Row> {
    const [first] = job.dialogue;
    const readings = await decoder.open(cache, index, first.cue, job.segments);
    let builder = new PhraseBuilder(tokenizer, first);
    let unread = first.cue.slice(-1);
    if (decoding === 'beam') {
      const step = (tokens: number[][]) =>
        decoder.step(
          cache,
          0,
          tokens,
          tokens.flatMap(() => readings),
        );
      builder = await searchBeams(builder, await step([unread]), cache, step);
      unread = builder.tokens;
    }
    const verdicts = readings.flatMap(({ verdicts }) => verdicts);
    const outcome = { phrases: [], logProbabilities: builder.logProbabilities, verdicts };
    outcomes.push(outcome);
    const source = first.cue.slice(-1 - job.segments.length);
    return { job, outcome, builder, unread, source, readings, sharedLength: 0 };
  }

  /** Goes on to the row's next turn if its phrase has ended. Returns false when it has none left. */
  async function advance(index: number, row: Row): Promise<boolean> {
    if (row.builder.isOpen) return true;
    const { job, outcome } = row;
    const length = (cache.lengths[index] as number) + row.unread.length;
    if (outcome.phrases.push(row.builder.phrase) === 1) {
      row.sharedLength = length;
      if ((await job.goesOn?.(outcome)) === false) outcome.phrases.push(...job.dialogue.slice(1).map(() => UNWRITTEN));
    }
    const turn = job.dialogue[outcome.phrases.length];
    if (turn === undefined) return false;
    // The dialogue's own allowance, not the cache's, so that its neighbours have no say in what it writes.
    if (length + slotsForTurn(turn) > slotsFor(job.dialogue)) cache.lengths[index] = row.sharedLength;
    row.builder = new PhraseBuilder(tokenizer, turn);
    row.unread = [...row.unread, ...turn.cue];
    if (row.unread.length > MAX_SHARED_CUE) {
      await decoder.step(cache, index, [row.unread.splice(0, row.unread.length - 1)], row.readings, [[]]);
    }
    return true;
  }

  function guess({ job, outcome, builder, source }: Row): number[] {
    const { cue, starters, maxTokens } = job.dialogue[outcome.phrases.length] as Turn;
    if (starters && builder.tokens.length === 0) return starters.slice(0, 1);
    const tokens = guessNext(source, [...cue, ...builder.tokens]).slice(0, maxTokens - builder.tokens.length);
    const lineEnd = tokens.findIndex((token) => tokenizer.decode([token]).includes('\n'));
    return lineEnd < 0 ? tokens : tokens.slice(0, lineEnd);
  }

  for (;;) {
    for (let index = 0; index < (decoding === 'beam' ? 1 : cache.lengths.length); ) {
      if (index === rows.length) {
        const job = jobs[outcomes.length];
        if (job === undefined) break;
        rows.push(await open(index, job));
      }
      if (await advance(index, rows[index] as Row)) {
        index++;
        continue;
      }
      // The rows at work must be neighbours, so the last one fills the gap.
      const last = rows.pop() as Row;
      if (index < rows.length) {
        cache.copyRow(rows.length, index);
        rows[index] = last;
      }
    }
    if (rows.length === 0) return outcomes;

    const guesses = rows.map(guess);
    const tokens = rows.map(({ unread }, index) => [...unread, ...(guesses[index] as number[])]);
    const wanted = rows.map(({ unread }, index) => [...(tokens[index] as number[]).keys()].slice(unread.length - 1));
    const readings = rows.flatMap((row) => row.readings);
    let logits = await decoder.step(cache, 0, tokens, readings, wanted);
    for (const [index, row] of rows.entries()) {
      const guessed = guesses[index] as number[];
      const choose = (at: number) =>
        row.builder.next(logits.subarray(at * shape.vocabulary, (at + 1) * shape.vocabulary));
      let right = 0;
      let token = choose(0);
      while (token === guessed[right]) token = choose(++right);
      (cache.lengths[index] as number) -= guessed.length - right;
      row.unread = token === null ? [] : [token];
      logits = logits.subarray((guessed.length + 1) * shape.vocabulary);
    }
  }
}
