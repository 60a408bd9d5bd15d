import type { Reading } from '../inference/discriminator.ts';
import type { KvCache } from '../inference/kv-cache.ts';
import type { TunedDecoder } from '../inference/tuned-decoder.ts';
import type { Decoding, Phrase } from '../protocol.ts';
import { searchBeams } from './beam.ts';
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

interface Row {
  turns: Dialogue;
  phrases: Phrase[];
  builder: PhraseBuilder;
  /** Null until the prompt's last token has been read. */
  logits: Float32Array | null;
  /** The discriminator's, or none. */
  readings: Reading[];
  /** The cache's length when the first phrase ended. */
  sharedLength: number;
}

/** A follow-up may see this many before it. */
export const REMEMBERED_TURNS = 2;

const slotsForTurn = (turn: Turn) => turn.cue.length + turn.maxTokens;

export function slotsFor([first, ...followUps]: Dialogue): number {
  const longest = followUps.map(slotsForTurn).sort((a, b) => b - a);
  return longest.slice(0, REMEMBERED_TURNS + 1).reduce((sum, slots) => sum + slots, slotsForTurn(first));
}

/**
 * Writes every turn's phrase. All rows take a step together, and a finished row goes to the next dialogue at once.
 * Under `beam` the dialogues go one by one, and the rows serve as beams for each one's first phrase.
 */
export async function runDialogues(
  decoder: TunedDecoder,
  cache: KvCache,
  prompts: { dialogue: Dialogue; segments: number[] }[],
  decoding: Decoding,
): Promise<Outcome[]> {
  const { tokenizer, shape } = decoder.backbone;
  const results: Outcome[] = [];
  const rows: Row[] = [];

  async function open(index: number, turns: Dialogue, segments: number[]): Promise<Row> {
    cache.lengths[index] = 0;
    const opened = await decoder.open(cache, index, turns[0].cue, segments);
    let [logits, readings] = opened instanceof Float32Array ? [opened, []] : [null, [opened]];
    let builder = new PhraseBuilder(tokenizer, turns[0]);
    if (decoding === 'beam') {
      logits ??= await decoder.step(cache, index, [turns[0].cue.slice(-1)], readings);
      builder = await searchBeams(builder, logits, cache, (tokens) =>
        decoder.step(
          cache,
          0,
          tokens,
          tokens.flatMap(() => readings),
        ),
      );
      if (turns.length > 1 && builder.tokens.length > 0) await decoder.step(cache, index, [builder.tokens], readings);
    }
    const phrases: Phrase[] = [];
    const { logProbabilities } = builder;
    results.push({ phrases, logProbabilities, verdicts: readings.flatMap(({ verdicts }) => verdicts) });
    return { turns, phrases, builder, logits, readings, sharedLength: 0 };
  }

  /** Returns the row's next token, going on to its next turn as needed, or null when it has none left. */
  async function advance(index: number, row: Row): Promise<number | null> {
    if (row.logits === null) return row.turns[0].cue.at(-1) as number;
    for (;;) {
      const token = row.builder.next(row.logits);
      if (token !== null) return token;
      const length = cache.lengths[index] as number;
      if (row.phrases.push(row.builder.phrase) === 1) row.sharedLength = length;
      const turn = row.turns[row.phrases.length];
      if (turn === undefined) return null;
      // The dialogue's own allowance, not the cache's, so that its neighbours have no say in what it writes.
      if (length + slotsForTurn(turn) > slotsFor(row.turns)) cache.lengths[index] = row.sharedLength;
      row.builder = new PhraseBuilder(tokenizer, turn);
      row.logits = await decoder.step(cache, index, [turn.cue], row.readings);
    }
  }

  for (;;) {
    const tokens: number[][] = [];
    while (tokens.length < (decoding === 'beam' ? 1 : cache.lengths.length)) {
      const index = tokens.length;
      if (index === rows.length) {
        const prompt = prompts[results.length];
        if (prompt === undefined) break;
        rows.push(await open(index, prompt.dialogue, prompt.segments));
      }
      const token = await advance(index, rows[index] as Row);
      if (token !== null) {
        tokens.push([token]);
        continue;
      }
      // The rows at work must be neighbours, so the last one fills the gap.
      const last = rows.pop() as Row;
      if (index < rows.length) {
        cache.copyRow(rows.length, index);
        rows[index] = last;
      }
    }
    if (tokens.length === 0) return results;
    const readings = rows.flatMap((row) => row.readings);
    const logits = await decoder.step(cache, 0, tokens, readings);
    const { vocabulary } = shape;
    for (const [index, row] of rows.entries())
      row.logits = logits.subarray(index * vocabulary, (index + 1) * vocabulary);
  }
}
