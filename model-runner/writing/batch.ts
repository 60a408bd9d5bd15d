import type { Decoder } from '../inference/decoder.ts';
import type { KvCache } from '../inference/kv-cache.ts';
import type { Phrase } from '../protocol.ts';
import { PhraseBuilder, type PhraseRules } from './phrase.ts';

/** Tokens for the model to read, after which it writes one phrase. */
export interface Turn extends PhraseRules {
  cue: number[];
}

/** A prompt and its follow-ups. A follow-up sees the first turn, and those since as far as the cache has room. */
export type Dialogue = [first: Turn, ...followUps: Turn[]];

interface Row {
  turns: Dialogue;
  phrases: Phrase[];
  builder: PhraseBuilder;
  logits: Float32Array;
  /** The cache's length when the first phrase ended. */
  sharedLength: number;
}

/** A follow-up may see this many before it. */
const REMEMBERED_TURNS = 2;

const slotsForTurn = (turn: Turn) => turn.cue.length + turn.maxTokens;

export function slotsFor([first, ...followUps]: Dialogue): number {
  const longest = followUps.map(slotsForTurn).sort((a, b) => b - a);
  return longest.slice(0, REMEMBERED_TURNS + 1).reduce((sum, slots) => sum + slots, slotsForTurn(first));
}

/** Writes every turn's phrase. All rows take a step together, and a finished row goes to the next dialogue at once. */
export async function runDialogues(decoder: Decoder, cache: KvCache, dialogues: Dialogue[]): Promise<Phrase[][]> {
  const results = dialogues.map((): Phrase[] => []);
  const rows: Row[] = [];
  let started = 0;

  async function begin(index: number, turn: Turn) {
    return {
      builder: new PhraseBuilder(decoder.tokenizer, turn),
      logits: await decoder.step(cache, index, [turn.cue]),
    };
  }

  /** Returns the row's next token, going on to its next turn as needed, or null when it has none left. */
  async function advance(index: number, row: Row): Promise<number | null> {
    for (;;) {
      const token = row.builder.next(row.logits);
      if (token !== null) return token;
      const length = cache.lengths[index] as number;
      if (row.phrases.push(row.builder.phrase) === 1) row.sharedLength = length;
      const turn = row.turns[row.phrases.length];
      if (turn === undefined) return null;
      // The dialogue's own allowance, not the cache's, so that its neighbours have no say in what it writes.
      if (length + slotsForTurn(turn) > slotsFor(row.turns)) cache.lengths[index] = row.sharedLength;
      Object.assign(row, await begin(index, turn));
    }
  }

  for (;;) {
    const tokens: number[][] = [];
    while (tokens.length < cache.lengths.length) {
      const index = tokens.length;
      if (index === rows.length) {
        const turns = dialogues[started];
        if (turns === undefined) break;
        cache.lengths[index] = 0;
        rows.push({
          turns,
          phrases: results[started++] as Phrase[],
          sharedLength: 0,
          ...(await begin(index, turns[0])),
        });
      }
      const token = await advance(index, rows[index] as Row);
      if (token !== null) {
        tokens.push([token]);
        continue;
      }
      // The rows at work must be neighbours, so the last one fills the gap.
      const last = rows.pop() as Row;
      if (index < rows.length) {
        cache.moveRow(rows.length, index);
        rows[index] = last;
      }
    }
    if (tokens.length === 0) return results;
    const logits = await decoder.step(cache, 0, tokens);
    const { vocabulary } = decoder.shape;
    for (const [index, row] of rows.entries())
      row.logits = logits.subarray(index * vocabulary, (index + 1) * vocabulary);
  }
}
