import { Decoder } from '../../model-runner/inference/decoder.ts';
import { Token, TokenCache } from '../../model-runner/inference/token-cache.ts';
import { readModelSettings } from '../../model-runner/weights/settings.ts';
import { homeFolder } from '../../src/config/index.ts';
import { timed } from './engine.ts';
import { machineLimits } from './limits.ts';
import type { Common } from './run.ts';

/** This many prompts are read, and then take this many steps together. */
const [ROWS, PROMPT_TOKENS, STEPS] = [4, 128, 12];

/** The decoder's tokens a second, beside what the machine could do at best. Which tokens it reads changes nothing. */
export async function run(options: Common) {
  const { model, clock } = options;
  const settings = readModelSettings(homeFolder('cache'), process.env, () => {});
  const decoder = await Decoder.load(model, settings);
  const { shape } = decoder;
  const cache = new TokenCache(shape, ROWS * (PROMPT_TOKENS + STEPS));
  const ids = Array.from({ length: PROMPT_TOKENS }, (_, at) => 100 + at);
  const prompts = Array.from({ length: ROWS }, () => cache.hold(new Token(), ids));
  const reading = await timed(async () => {
    for (const tokens of prompts) await decoder.step(cache, { tokens, wanted: [] });
  });
  let tokens = prompts.map((prompt) => prompt.at(-1) as Token);
  const writing = await timed(async () => {
    for (let step = 0; step < STEPS; step++) {
      tokens = tokens.flatMap((token) => cache.hold(token, [token.id]));
      await decoder.step(cache, { tokens, wanted: tokens });
    }
  });
  const [read, steps] = [(ROWS * PROMPT_TOKENS) / reading[clock], STEPS / writing[clock]];

  // A prompt's token costs two operations a weight, and a step reads every weight.
  const { bytes, operations } = await machineLimits(options);
  const weights = shape.embeddingsOffset;
  const withoutHead = weights - shape.vocabulary * shape.heads * shape.headSize;
  return {
    promptTokensASecond: read,
    generatedTokensASecond: steps * ROWS,
    gigabytesASecond: bytes / 1e9,
    gigaoperationsASecond: operations / 1e9 || null,
    shareOfOperations: operations ? (read * 2 * withoutHead) / operations : null,
    shareOfBandwidth: (steps * weights) / bytes,
  };
}
