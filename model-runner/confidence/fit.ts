import type { Runner, WriteTask } from '../protocol.ts';
import { asProse } from '../words.ts';

/** The trained retriever's cosine between a symbol and a summary. It learned to tell a symbol's own from a sibling's. */
export async function fitOf(retriever: Pick<Runner, 'embed'>, task: WriteTask, text: string): Promise<number> {
  const [code = []] = await retriever.embed({ role: 'code', texts: [asProse(task)] });
  const [summary = []] = await retriever.embed({ role: 'summary', texts: [text] });
  return [...code].reduce((sum, value, at) => sum + value * (summary[at] as number), 0);
}
