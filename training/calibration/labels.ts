import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { digestOf } from '../../src/languages/identity.ts';

const labelsSchema = z.object({
  version: z.literal(1),
  labels: z.record(z.string(), z.enum(['true', 'vague', 'false'])),
});
export type Label = z.infer<typeof labelsSchema>['labels'][string];

/** A label is of one sentence for one row, so it serves any model that writes that sentence there. */
export const labelKey = (id: string, prediction: string): string => digestOf([id, prediction]);

export async function readLabels(): Promise<Map<string, Label>> {
  const text = await readFile(new URL('labels.json', import.meta.url), 'utf8');
  return new Map(Object.entries(labelsSchema.parse(JSON.parse(text)).labels));
}
