// Feeds training examples to the product's own decoder under an adapter, and leaves what it computed in a folder.
// Usage: tsx probe-adapter.ts HOME FOLDER ADAPTER. FOLDER holds examples.json.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readAdapter } from '../../model-runner/adapters/adapter-file.ts';
import { Decoder } from '../../model-runner/inference/decoder.ts';
import { MAX_PASSAGES, type Reading } from '../../model-runner/inference/pin.ts';
import { readModelSettings } from '../../model-runner/weights/settings.ts';
import { PROMPT_VERSION } from '../../src/review/write/prompt.ts';
import type { Example } from '../../src/tuning/example.ts';
import { bytesOf, replay } from './replay.ts';

const [home, folder, file] = process.argv.slice(2) as [string, string, string];
const examples: Example[] = JSON.parse(readFileSync(join(folder, 'examples.json'), 'utf8'));
const settings = readModelSettings(home, process.env, () => {});
const decoder = await Decoder.load('135m', settings);
const adapter = await readAdapter(file, { base: decoder.base, shape: decoder.shape, promptVersion: PROMPT_VERSION });

// A batch keeps its readings to itself.
const readings = new Map<number[], Reading>();
const reader = await decoder.pinReader();
const read = reader.read.bind(reader);
reader.read = async (states, segments, weights) => {
  const reading = await read(states, segments, weights);
  readings.set(segments, reading);
  return reading;
};

const dialogues = examples.map(({ tokens, prompt, segments }) => ({
  prompt: { tokens: tokens.slice(0, prompt), pinned: { start: prompt - 1 - segments.length, segments } },
  reply: tokens.slice(prompt, -1),
}));
const all = await replay(decoder, adapter, dialogues);
const logits = examples.flatMap(({ prompt, scored }, row) => scored.flatMap((at) => all[row]?.[at - prompt] ?? []));
const verdicts = examples.map(({ segments, classes }) => {
  const { verdicts } = readings.get(segments) as Reading;
  return verdicts.subarray(0, (verdicts.length / MAX_PASSAGES) * classes.length);
});
writeFileSync(join(folder, 'logits'), bytesOf(logits));
writeFileSync(join(folder, 'verdicts'), bytesOf(verdicts));
