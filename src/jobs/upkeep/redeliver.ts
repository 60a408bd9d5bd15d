import { moveCursor, readCursor } from '../../store/index.ts';
import type { Result, Services } from '../job.ts';

const CURSOR = 'deliveries';
/** An attempt is listed a little after it was made. */
const OVERLAP_MS = 5 * 60_000;

/** GitHub never repeats a webhook by itself, so this asks for those that no attempt has brought. */
export async function redeliver({ github, database }: Services): Promise<Result> {
  const since = ((await readCursor(database, CURSOR))?.getTime() ?? 0) - OVERLAP_MS;
  const arrived = new Set<string>();
  const failed = new Map<string, string>();
  let newest: Date | undefined;
  for await (const { id, guid, at, succeeded } of github.deliveries()) {
    if (at.getTime() < since) break;
    newest ??= at;
    if (succeeded) arrived.add(guid);
    else failed.set(guid, id);
  }

  let deliveries = 0;
  for (const [guid, id] of [...failed].reverse()) {
    if (!arrived.has(guid) && (await github.redeliver(id))) deliveries++;
  }
  // A redelivery that fails is a new attempt, which the next scan finds.
  if (newest) await moveCursor(database, CURSOR, newest);
  return { outcome: 'redelivered', deliveries };
}
