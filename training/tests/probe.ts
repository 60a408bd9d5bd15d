// Runs the product's own encoder and decoder for the parity tests, and leaves what they computed in a folder.
// Usage: tsx probe.ts HOME FOLDER MODEL. FOLDER holds samples.json and tuning.json.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Decoder } from '../../model-runner/inference/decoder.ts';
import { Encoder } from '../../model-runner/inference/encoder.ts';
import { KvCache } from '../../model-runner/inference/kv-cache.ts';
import type { Tuning } from '../../model-runner/inference/runtime.ts';
import type { ModelId, WriteTask } from '../../model-runner/protocol.ts';
import { readShippedGraph } from '../../model-runner/weights/manifest.ts';
import { readModelSettings } from '../../model-runner/weights/settings.ts';
import { obtainSourceFiles } from '../../model-runner/weights/source-files.ts';
import { buildPrompt } from '../../model-runner/writing/prompt.ts';
import { writeTask } from '../../test/support/write-task.ts';

/** A prompt's tail is read in one piece of this length, then this many tokens one at a time, in a batch. */
const TAIL = 8;

const [home, folder, model] = process.argv.slice(2) as [string, string, ModelId | 'minilm'];
const settings = readModelSettings(home, process.env, () => {});
const read = (name: string) => JSON.parse(readFileSync(join(folder, name), 'utf8'));
const save = (name: string, parts: Float32Array[]) =>
  writeFileSync(
    join(folder, name),
    Buffer.concat(parts.map((p) => new Uint8Array(p.buffer, p.byteOffset, p.byteLength))),
  );
const samples: (Partial<WriteTask> & { code: string; summary: string })[] = read('samples.json');

/** Logits at every position, by each of the three ways in which the writer calls the graph. */
async function readAll(decoder: Decoder, sequences: number[][], tuning?: Tuning): Promise<Float32Array[]> {
  const cache = new KvCache(decoder.shape, sequences.length, Math.max(...sequences.map(({ length }) => length)));
  const logits = sequences.map((): Float32Array[] => []);
  for (const [row, tokens] of sequences.entries()) {
    for (const piece of [tokens.slice(0, -2 * TAIL), tokens.slice(-2 * TAIL, -TAIL)]) {
      logits[row]?.push(await decoder.step(cache, row, [piece], { wanted: [...piece.keys()], tuning }));
    }
  }
  const { vocabulary } = decoder.shape;
  for (let back = TAIL; back > 0; back--) {
    const tokens = sequences.map((sequence) => [sequence.at(-back) as number]);
    const batch = await decoder.step(cache, 0, tokens, { tuning });
    for (const [row, parts] of logits.entries()) parts.push(batch.subarray(row * vocabulary, (row + 1) * vocabulary));
  }
  return logits.flat();
}

async function probeDecoder(id: ModelId): Promise<number[][]> {
  const decoder = await Decoder.load(id, settings);
  const sequences = samples.map((sample) => [
    ...buildPrompt(writeTask(sample), decoder.tokenizer).dialogue[0].cue,
    ...decoder.tokenizer.encode(` ${sample.summary}`, 64),
  ]);
  const tuning: Tuning = {};
  for (const [name, dims] of Object.entries<number[]>(read('tuning.json'))) {
    tuning[name] = { values: new Float32Array(Uint8Array.from(readFileSync(join(folder, name))).buffer), dims };
  }
  save('logits', await readAll(decoder, sequences));
  save('tuned-logits', await readAll(decoder, sequences.slice(0, 1), tuning));
  return sequences;
}

async function probeEncoder(): Promise<string[]> {
  const encoder = await Encoder.load(settings);
  const texts = samples.flatMap(({ code, summary }) => [code, summary]);
  save('vectors', await encoder.embed({ role: 'code', texts }));
  return texts;
}

const inputs = await (model === 'minilm' ? probeEncoder() : probeDecoder(model));
const source = await obtainSourceFiles((await readShippedGraph(model, 'rotated')).manifest.source, settings);
writeFileSync(join(folder, 'result.json'), JSON.stringify({ inputs, source }));
