import type { IncomingMessage } from 'node:http';
import type { Probot } from 'probot';
import { statusOf } from '../github/index.ts';
import { type JobQueue, jobFor } from '../jobs/index.ts';
import { type Answer, OK, readBody } from './http.ts';

/** GitHub sends nothing larger. */
const MAX_WEBHOOK_BYTES = 25 * 1024 * 1024;

/**
 * Answers a delivery once its job is stored, and does no more, because GitHub waits only ten seconds. Probot's own
 * server reads a body of any size, and answers 202 after nine seconds whether or not the job is stored.
 */
export function webhookReceiver(probot: Probot, queue: JobQueue): (request: IncomingMessage) => Promise<Answer> {
  probot.onAny(async ({ name, payload }) => {
    const job = jobFor(name, payload);
    const isPush = 'action' in payload && payload.action === 'synchronize';
    if (job) await queue.add(job, isPush ? queue.pace.quietSeconds : 0);
  });

  return async (request) => {
    const { 'x-github-delivery': id, 'x-github-event': name, 'x-hub-signature-256': signature } = request.headers;
    if (typeof id !== 'string' || typeof name !== 'string' || typeof signature !== 'string') {
      return { status: 400, text: "This is no signed delivery. Set a webhook secret on the App's settings page.\n" };
    }
    const payload = await readBody(request, MAX_WEBHOOK_BYTES);
    if (payload === null) return { status: 413, text: 'The body is over 25 MB.\n' };
    try {
      await probot.webhooks.verifyAndReceive({ id, name, payload, signature });
      return OK;
    } catch (error) {
      // Probot has logged a failed handler and a bad signature.
      const isOurs = error instanceof AggregateError && statusOf(error.errors[0]) !== 400;
      if (isOurs) return { status: 500, text: 'The delivery was not stored. docwren will ask for it again.\n' };
      return { status: 400, text: 'The body is not JSON signed with WEBHOOK_SECRET.\n' };
    }
  };
}
