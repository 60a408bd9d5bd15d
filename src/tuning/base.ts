import { z } from 'zod';
import { MODEL_IDS, type ModelId } from '../../model-runner/protocol.ts';
import { type GraphId, readShippedGraph, type Source } from '../../model-runner/weights/manifest.ts';
import { prepareModel } from '../../model-runner/weights/prepare.ts';
import type { ModelSettings } from '../../model-runner/weights/settings.ts';
import { PROMPT_VERSION } from '../review/write/prompt.ts';

/** What an adapter was tuned from, and measured against. */
export const baseSchema = z.object({
  model: z.string(),
  /** `repo@revision`. */
  backbone: z.string(),
  prompt: z.int(),
  /** The SHA-256 of the adapter that it began from, in ledgers of the time when one shipped. */
  shipped: z.string().nullable(),
});
export type Base = z.infer<typeof baseSchema>;

export async function sourceOf(model: GraphId): Promise<Source> {
  return (await readShippedGraph(model, 'rotated')).manifest.source;
}

/** Training reads the weights of the usual kernel. Where the runner uses another, they are prepared beside its own. */
export async function preparedFolder(model: ModelId, settings: ModelSettings): Promise<string> {
  return prepareModel(await readShippedGraph(model, 'rotated'), settings);
}

export async function baseOf(model: ModelId): Promise<Base> {
  const { repo, revision } = await sourceOf(model);
  return { model, backbone: `${repo}@${revision}`, prompt: PROMPT_VERSION, shipped: null };
}

/** Why an adapter with that base cannot write with this one, as a clause, or null. */
export function changeOf(then: Base, now: Base): string | null {
  if (then.prompt !== now.prompt) return 'this docwren prompts the model in another way';
  if (then.model !== now.model) return `it fits the ${then.model} model, and the ${now.model} writes here`;
  return then.backbone === now.backbone ? null : `it fits ${then.backbone}, and this docwren runs ${now.backbone}`;
}

/** Whether it can write at all in this docwren, given that its own model is chosen. */
export async function isCurrent(base: Base): Promise<boolean> {
  return MODEL_IDS.includes(base.model) && changeOf(base, await baseOf(base.model)) === null;
}
