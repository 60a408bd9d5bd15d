import { z } from 'zod';
import type { ModelId } from '../../model-runner/protocol.ts';
import { type GraphId, readShippedGraph, type Source } from '../../model-runner/weights/manifest.ts';
import { PROMPT_VERSION } from '../review/write/prompt.ts';

/** What an adapter was tuned from, and measured against. */
export const baseSchema = z.object({
  model: z.string(),
  /** `repo@revision`. */
  backbone: z.string(),
  prompt: z.int(),
  /** The SHA-256 of the shipped adapter, or null where the backbone writes untuned. */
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

/** How the base has changed, as a clause, or null. */
export function changeOf(then: Base, now: Base): string | null {
  if (then.prompt !== now.prompt) return 'this docwren prompts the model in another way';
  if (then.model !== now.model) return `it fits the ${then.model} model, and the ${now.model} writes here`;
  return then.backbone === now.backbone ? null : `it fits ${then.backbone}, and this docwren runs ${now.backbone}`;
}
