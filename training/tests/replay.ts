import type { Adapter } from '../../model-runner/adapters/adapter-file.ts';
import { type Job, runBatch } from '../../model-runner/generation/batch.ts';
import type { Reply } from '../../model-runner/generation/reply.ts';
import type { Decoder } from '../../model-runner/inference/decoder.ts';
import { Token, TokenCache } from '../../model-runner/inference/token-cache.ts';

/** This many of a reply's last tokens are read one at a time, as in writing, and the rest ahead, as in scoring. */
const TAIL = 8;

export interface Dialogue {
  prompt: Job['prompt'];
  reply: number[];
}

/** For each dialogue, the logits before each token of its reply and after the last, from one of the runner's batches. */
export async function replay(
  decoder: Decoder,
  adapter: Adapter | null,
  dialogues: Dialogue[],
): Promise<Float32Array[][]> {
  const slots = dialogues.reduce((sum, { prompt, reply }) => sum + prompt.tokens.length + reply.length, 0);
  const jobs = dialogues.map(({ prompt, reply }) => ({ prompt, reply: new Recording(reply), onEnd() {} }));
  const cache = new TokenCache(decoder.shape, slots);
  await runBatch({ decoder, cache, adapter, root: new Token(), async beforeStep() {} }, jobs);
  return jobs.map(({ reply }) => reply.logits);
}

export function bytesOf(parts: Float32Array[]): Buffer {
  return Buffer.concat(parts.map((part) => new Uint8Array(part.buffer, part.byteOffset, part.byteLength)));
}

class Recording implements Reply {
  readonly logits: Float32Array[] = [];
  readonly tokens: number[] = [];
  readonly logProbabilities = [];
  readonly text = '';
  readonly complete = true;
  readonly maxTokens: number;

  constructor(private readonly given: number[]) {
    this.maxTokens = given.length;
  }

  ahead(): number[] {
    return this.given.slice(this.tokens.length, -TAIL);
  }

  next(logits: Float32Array): number | null {
    this.logits.push(logits);
    const token = this.given[this.tokens.length] ?? null;
    if (token !== null) this.tokens.push(token);
    return token;
  }
}
