import { z } from 'zod';
import { MODEL_IDS, type ModelId } from '../../model-runner/protocol.ts';
import { type GraphId, readShippedGraph, type Source } from '../../model-runner/weights/manifest.ts';
import { PROMPT_VERSION } from '../review/write/prompt.ts';

/** The backbones that training can hold, largest first. It has not been brought to the 3B. */
export const TUNABLE: [ModelId, ...ModelId[]] = ['360m', '135m'];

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
