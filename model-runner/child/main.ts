import { setImmediate } from 'node:timers/promises';
import { shippedTowers } from '../adapters/towers.ts';
import { toFailure } from '../errors.ts';
import type { Generator } from '../generation/index.ts';
import { identityOf } from '../identity.ts';
import { Encoder } from '../inference/encoder.ts';
import type { ModelId, Progress } from '../protocol.ts';
import { chooseBackbone } from '../weights/choose.ts';
import { readModelSettings } from '../weights/settings.ts';
import type { Call, ChildMessage, ParentMessage } from './messages.ts';

const PROGRESS_INTERVAL_MS = 100;

const settings = readModelSettings(process.argv[2] as string, process.env, reportProgress, (text) =>
  send({ type: 'notice', text }),
);
const generators = new Map<ModelId, Generator>();
/** The calls that somebody still waits for. */
const wanted = new Set<number>();
let encoder: Encoder | undefined;
let towers: Encoder | undefined;
let identity: Promise<string> | undefined;
let lastProgress = 0;
let queue = Promise.resolve();

// The channel closes however the parent ends, `kill -9` included.
process.on('disconnect', () => process.exit());
if (!process.connected) process.exit();

// One call at a time: each already uses every core.
process.on('message', (message: ParentMessage) => {
  const { id } = message;
  if (message.method === 'cancel') return void wanted.delete(id);
  wanted.add(id);
  const proceed = async (share: number) => {
    send({ type: 'step', id, share });
    // Inference blocks this thread, so only now can a cancellation come in.
    await setImmediate();
    if (!wanted.has(id)) throw new Error('cancelled');
  };
  queue = queue
    .then(() => proceed(0))
    .then(() => answer(message, proceed))
    .then(
      (result) => send({ type: 'result', id, result }),
      (error) => send({ type: 'failure', id, failure: toFailure(error) }),
    )
    .finally(() => wanted.delete(id));
});

async function answer({ method, request }: Call, proceed: (share: number) => Promise<void>): Promise<unknown> {
  if (method === 'prepare') {
    identity ??= identityOf(process.env);
    return { ...(await chooseBackbone(request.model, settings)), identity: await identity };
  }
  if (method === 'embed') {
    encoder ??= await Encoder.load(settings);
    if (!request.tuned) return encoder.embed(request);
    towers ??= await encoder.tuned(shippedTowers());
    return towers.embed(request);
  }
  // An index only embeds, and need not wait for this.
  const { Generator } = await import('../generation/index.ts');
  const generator = generators.get(request.model) ?? (await Generator.load(request.model, settings));
  generators.set(request.model, generator);
  return method === 'generate' ? generator.generate(request, proceed) : generator.score(request, proceed);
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
