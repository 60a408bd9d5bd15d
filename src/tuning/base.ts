import { z } from 'zod';
import { readShipped, shippedAdapter } from '../../model-runner/adapters/shipped.ts';
import type { ModelId } from '../../model-runner/protocol.ts';
import { sha256Of } from '../../model-runner/weights/files.ts';
import { type GraphId, readShippedGraph, type Source } from '../../model-runner/weights/manifest.ts';
import { PROMPT_VERSION } from '../../model-runner/writing/prompt.ts';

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

/** The file of the adapter that ships for a language, if any. */
export async function shippedFor(model: ModelId, language: string): Promise<string | null> {
  return shippedAdapter(await readShipped(model), language);
}

export async function baseOf(model: ModelId, language: string): Promise<Base> {
  const [{ repo, revision }, file] = await Promise.all([sourceOf(model), shippedFor(model, language)]);
  return { model, backbone: `${repo}@${revision}`, prompt: PROMPT_VERSION, shipped: file && (await sha256Of(file)) };
}

/** How the base has changed, as a clause, or null. */
export function changeOf(then: Base, now: Base): string | null {
  if (then.model !== now.model) return `it fits the ${then.model} model, and the settings name the ${now.model}`;
  if (then.backbone !== now.backbone) return `it fits ${then.backbone}, and this docwren runs ${now.backbone}`;
  if (then.prompt !== now.prompt) return 'this docwren prompts the model in another way';
  return then.shipped === now.shipped ? null : 'this docwren ships other weights than it was measured against';
}
