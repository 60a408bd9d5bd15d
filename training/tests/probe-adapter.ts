// Feeds training examples to the product's own decoder under an adapter, and leaves what it computed in a folder.
// Usage: tsx probe-adapter.ts HOME FOLDER ADAPTER. FOLDER holds examples.json.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readAdapter } from '../../model-runner/adapters/adapter-file.ts';
import { Decoder } from '../../model-runner/inference/decoder.ts';
import { KvCache } from '../../model-runner/inference/kv-cache.ts';
import type { Reading } from '../../model-runner/inference/pin.ts';
import { TunedDecoder } from '../../model-runner/inference/tuned-decoder.ts';
import { readModelSettings } from '../../model-runner/weights/settings.ts';
import { PROMPT_VERSION } from '../../model-runner/writing/prompt.ts';
import type { Example } from '../../src/tuning/example.ts';

const [home, folder, file] = process.argv.slice(2) as [string, string, string];
const examples: Example[] = JSON.parse(readFileSync(join(folder, 'examples.json'), 'utf8'));
const settings = readModelSettings(home, process.env, () => {});
const backbone = await Decoder.load('135m', settings);
const { base, shape } = backbone;
const decoder = new TunedDecoder(backbone, await readAdapter(file, { base, shape, promptVersion: PROMPT_VERSION }));

const longest = (lengthOf: (example: Example) => number) => Math.max(...examples.map(lengthOf));
const cache = new KvCache(shape, examples.length, 2 * longest(({ tokens }) => tokens.length));
const readings: Reading[] = [];
for (const [row, { tokens, prompt, segments }] of examples.entries()) {
  readings.push(...(await decoder.open(cache, row, tokens.slice(0, prompt), segments)));
}

// As the writer does: all rows together, each with a field's cue or with one token that it has written.
const logits = examples.map((): Float32Array[] => []);
for (let step = 0; step < longest(({ scored }) => scored.length); step++) {
  const next = examples.map(({ tokens, scored }, row) =>
    step < scored.length ? tokens.slice(cache.lengths[row], scored[step]) : tokens.slice(-1),
  );
  const batch = await decoder.step(cache, 0, next, readings);
  for (const [row, { scored }] of examples.entries()) {
    if (step < scored.length) logits[row]?.push(batch.subarray(row * shape.vocabulary, (row + 1) * shape.vocabulary));
  }
}

const bytesOf = (values: Float32Array) => new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
const verdicts = readings.flatMap(({ verdicts }, row) => verdicts.slice(0, examples[row]?.classes.length));
writeFileSync(join(folder, 'logits'), Buffer.concat(logits.flat().map(bytesOf)));
writeFileSync(join(folder, 'verdicts'), Buffer.concat(verdicts.map(bytesOf)));
