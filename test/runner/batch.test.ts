import fc from 'fast-check';
import { expect, test } from 'vitest';
import { KvCache } from '../../model-runner/inference/kv-cache.ts';
import type { TunedDecoder } from '../../model-runner/inference/tuned-decoder.ts';
import { type Dialogue, runDialogues, slotsFor } from '../../model-runner/writing/batch.ts';
import { PhraseBuilder } from '../../model-runner/writing/phrase.ts';

const PIECES = [' a', ' b', ' c', ' d', ' e', '\n'];
const tokenizer = {
  decode: (tokens: number[]) => tokens.map((token) => PIECES[token]).join(''),
  controlTokens: new Set<number>(),
};

/** Writes each dialogue with a model that has the real cache, which holds just the tokens. Counts its steps. */
async function write(model: (read: number[]) => Float32Array, dialogues: Dialogue[], rows: number) {
  const cache = new KvCache({ layers: 1, kvHeads: 1, headSize: 1 }, rows, Math.max(...dialogues.map(slotsFor)));
  let steps = 0;
  const step: TunedDecoder['step'] = async (_, firstRow, tokens, _readings, wanted = []) => {
    steps++;
    const logits = tokens.flatMap((added, index) => {
      const row = firstRow + index;
      const length = cache.lengths[row] as number;
      expect(length + added.length).toBeLessThanOrEqual(cache.slots);
      cache.append(row, [added.length], () => Float32Array.from(added));
      const [[, held]] = cache.read(row, 1, length + added.length);
      return (wanted[index] ?? []).flatMap((at) => [...model([...held.subarray(0, length + at + 1)])]);
    });
    return Float32Array.from(logits);
  };
  const open: TunedDecoder['open'] = async (_, row, prompt) => {
    cache.lengths[row] = 0;
    return step(cache, row, [prompt.slice(0, -1)], []).then(() => []);
  };
  const decoder = { open, step, backbone: { tokenizer, shape: { vocabulary: PIECES.length } } } as TunedDecoder;
  const jobs = dialogues.map((dialogue) => ({ dialogue, segments: dialogue[0].cue.slice(1) }));
  return { phrases: (await runDialogues(decoder, cache, jobs, 'greedy')).map(({ phrases }) => phrases), steps };
}

const turnOf = (cue: number[], maxTokens: number) => ({ cue, maxTokens, opening: '', barred: new Set<number>() });

test('guesses and neighbours change nothing that is written', async () => {
  // Every token read has a say, so that one left over from a wrong guess shows.
  const model = (read: number[]) => {
    const state = read.reduce((hash, token) => (hash * 31 + token + 1) % 9973, 7);
    return Float32Array.from(PIECES, (_, token) => Math.sin(state * (token + 1)));
  };
  const plainly = (dialogue: Dialogue) => {
    const read: number[] = [];
    return dialogue.map((turn) => {
      const builder = new PhraseBuilder(tokenizer, turn);
      while (builder.next(model([...read, ...turn.cue, ...builder.tokens])) !== null);
      read.push(...turn.cue, ...builder.tokens);
      return builder.phrase;
    });
  };
  const turn = fc
    .tuple(fc.array(fc.nat(PIECES.length - 1), { minLength: 2, maxLength: 30 }), fc.integer({ min: 1, max: 9 }))
    .map(([cue, maxTokens]) => turnOf(cue, maxTokens));
  const dialogues = fc.array(fc.array(turn, { minLength: 1, maxLength: 4 }), { minLength: 1, maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(dialogues as fc.Arbitrary<Dialogue[]>, fc.integer({ min: 1, max: 4 }), async (all, rows) => {
      expect((await write(model, all, rows)).phrases).toEqual(all.map(plainly));
    }),
    { seed: 1 },
  );
});

test('a phrase that the prompt holds takes fewer steps than it has tokens', async () => {
  const countsOn = (read: number[]) => new Float32Array(PIECES.length).with(((read.at(-1) as number) + 1) % 6, 9);
  const { phrases, steps } = await write(countsOn, [[turnOf([3, 4, 5, 0, 1, 2, 3, 4, 5], 9)]], 1);
  expect(phrases).toMatchObject([[{ text: 'a b c d e', complete: true }]]);
  expect(steps).toBeLessThanOrEqual(4);
});
