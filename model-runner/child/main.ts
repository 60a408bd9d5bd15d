import { toFailure } from '../errors.ts';
import { Encoder } from '../inference/encoder.ts';
import type { ModelId, Progress } from '../protocol.ts';
import { readModelSettings } from '../weights/settings.ts';
import type { Writer } from '../writing/writer.ts';
import type { CallMessage, ChildMessage, Result } from './messages.ts';

const PROGRESS_INTERVAL_MS = 100;

const settings = readModelSettings(process.argv[2] as string, process.env, reportProgress);
const writers = new Map<ModelId, Writer>();
let encoder: Encoder | undefined;
let retriever: Encoder | undefined;
let lastProgress = 0;
let queue = Promise.resolve();

// The channel closes however the parent ends, `kill -9` included.
process.on('disconnect', () => process.exit());
if (!process.connected) process.exit();

// One call at a time: each already uses every core.
process.on('message', (call: CallMessage) => {
  queue = queue
    .then(() => answer(call))
    .then(
      (result) => send({ type: 'result', id: call.id, result }),
      (error) => send({ type: 'failure', id: call.id, failure: toFailure(error) }),
    );
});

async function answer(call: CallMessage): Promise<Result> {
  if (call.method === 'judge') return (await import('../judging/judge.ts')).judge(call.request);
  if (call.method === 'embed') {
    encoder ??= await Encoder.load(settings);
    return encoder.embed(call.request);
  }
  // An index only embeds, and need not wait for these.
  const { Writer } = await import('../writing/writer.ts');
  const { shippedTowers } = await import('../adapters/shipped.ts');
  const { model } = call.request;
  const writer = writers.get(model) ?? (await Writer.load(model, settings));
  writers.set(model, writer);
  // Its HTTP client takes as long to load as the encoder does.
  const endpoint = process.env.DOCWREN_WRITER_URL && (await import('../endpoint/chat.ts')).readEndpoint(process.env);
  if (endpoint) return (await import('../endpoint/write.ts')).writeThrough(endpoint, writer, call.request);
  encoder ??= await Encoder.load(settings);
  retriever ??= await encoder.tuned(shippedTowers());
  return writer.write(call.request, retriever);
}

function reportProgress(progress: Progress): void {
  if (progress.done < progress.total && Date.now() - lastProgress < PROGRESS_INTERVAL_MS) return;
  lastProgress = Date.now();
  send({ type: 'progress', progress });
}

function send(message: ChildMessage): void {
  // A failed send means that the parent is gone, which `disconnect` handles.
  process.send?.(message, () => {});
}
