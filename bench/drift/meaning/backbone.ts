import { Decoder } from '../../../model-runner/inference/decoder.ts';
import { KvCache } from '../../../model-runner/inference/kv-cache.ts';
import { readModelSettings } from '../../../model-runner/weights/settings.ts';
import { squeeze } from '../../../model-runner/writing/prompt.ts';
import { homeFolder } from '../../../src/config/index.ts';

const CODE_TOKENS = 96;
const COMMENT_TOKENS = 32;

let loading: Promise<Decoder> | undefined;

/** The mean log-probability that the untuned 135M gives to a comment's tokens, after reading some code. */
export async function likelihoodOf(comment: string, code: string): Promise<number> {
  loading ??= Decoder.load(
    '135m',
    readModelSettings(homeFolder('cache'), process.env, () => {}),
  );
  const decoder = await loading;
  const { tokenizer, shape } = decoder;
  const cue = [...tokenizer.encode(`Code: ${squeeze(code)}`, CODE_TOKENS), ...tokenizer.encode('\nSummary:', 8)];
  const said = tokenizer.encode(` ${squeeze(comment)}`, COMMENT_TOKENS);
  const tokens = [...cue, ...said.slice(0, -1)];
  const wanted = said.map((_, at) => cue.length - 1 + at);
  const logits = await decoder.step(new KvCache(shape, 1, tokens.length), 0, [tokens], { wanted });
  let sum = 0;
  for (const [at, token] of said.entries()) {
    const row = logits.subarray(at * shape.vocabulary, (at + 1) * shape.vocabulary);
    let mass = 0;
    for (let other = 0; other < row.length; other++) mass += Math.exp((row[other] as number) - (row[token] as number));
    sum -= Math.log(mass);
  }
  return sum / said.length;
}
