// Runs the product's own encoder and decoder for the parity tests, and leaves what they computed in a folder.
// Usage: tsx probe.ts HOME FOLDER MODEL. FOLDER holds samples.json and tuning.json.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodeChat } from '../../model-runner/generation/chat.ts';
import { Decoder } from '../../model-runner/inference/decoder.ts';
import { Encoder } from '../../model-runner/inference/encoder.ts';
import type { Tuning } from '../../model-runner/inference/runtime.ts';
import type { ModelId } from '../../model-runner/protocol.ts';
import { readModelSettings } from '../../model-runner/weights/settings.ts';
import { obtainSourceFiles } from '../../model-runner/weights/source-files.ts';
import type { Subject } from '../../src/memory/index.ts';
import { type Quoted, type Register, summaryPrompt } from '../../src/review/write/prompt.ts';
import { sourceOf } from '../../src/tuning/base.ts';
import { bytesOf, replay } from './replay.ts';

const [home, folder, model] = process.argv.slice(2) as [string, string, ModelId];
// PyTorch reads the published weights, so they must outlast their preparation.
const settings = { ...readModelSettings(home, process.env, () => {}), keptDownloadBytes: Number.POSITIVE_INFINITY };
const read = (name: string) => JSON.parse(readFileSync(join(folder, name), 'utf8'));
const save = (name: string, parts: Float32Array[]) => writeFileSync(join(folder, name), bytesOf(parts));
const samples: (Subject & { summary: string; references?: Quoted[]; register?: Register })[] = read('samples.json');

async function probeDecoder() {
  const decoder = await Decoder.load(model, settings);
  const { tokenizer, chat } = decoder;
  // The logits start at the symbol, since all before it is the same in each prompt.
  const dialogues = samples.map((sample) => {
    const messages = summaryPrompt(sample, sample.references ?? [], sample.register);
    const { tokens, pinned } = encodeChat(messages, chat, tokenizer);
    const reply = [...tokens.slice(pinned?.start), ...tokenizer.encode(sample.summary)];
    const turns = messages.map(({ role, content, passages = [] }) => chat[role].join(content + passages.join('')));
    const text = turns.join('') + chat.assistant[0] + sample.summary;
    return {
      prompt: { tokens: tokens.slice(0, pinned?.start), pinned: null },
      reply,
      text,
      hasPassages: !!sample.references,
    };
  });
  const tuning: Tuning = {};
  for (const [name, dims] of Object.entries<number[]>(read('tuning.json'))) {
    tuning[name] = { values: new Float32Array(Uint8Array.from(readFileSync(join(folder, name))).buffer), dims };
  }
  save('logits', (await replay(decoder, null, dialogues)).flat());
  save('tuned-logits', (await replay(decoder, { tuning, discriminator: null }, dialogues.slice(0, 1))).flat());
  return dialogues.map((dialogue) => ({ ...dialogue, prompt: dialogue.prompt.tokens }));
}

async function probeEncoder(): Promise<string[]> {
  const encoder = await Encoder.load(settings);
  const texts = samples.flatMap(({ code, summary }) => [code, summary]);
  save('vectors', await encoder.embed({ role: 'code', texts }));
  return texts;
}

const inputs = await (model === 'minilm' ? probeEncoder() : probeDecoder());
const source = await obtainSourceFiles(await sourceOf(model), settings);
writeFileSync(join(folder, 'result.json'), JSON.stringify({ inputs, source }));
