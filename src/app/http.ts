import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { Logger, Probot } from 'probot';
import { statusOf } from '../github/index.ts';
import type { Metrics } from './metrics.ts';

export const WEBHOOK_PATH = '/api/github/webhooks';
/** GitHub sends nothing larger. */
const MAX_WEBHOOK_BYTES = 25 * 1024 * 1024;

interface Answer {
  status: number;
  text: string;
  type?: string;
}

/** Probot's own server reads a body of any size, and answers 202 after nine seconds whether or not the job is stored. */
export function createHttpServer(probot: Probot, metrics: Metrics, log: Logger): Server {
  const routes: Record<string, (request: IncomingMessage) => Promise<Answer>> = {
    'GET /healthz': async () => ({ status: 200, text: 'ok\n' }),
    'GET /metrics': async () => {
      return { status: 200, text: await metrics.registry.metrics(), type: metrics.registry.contentType };
    },
    [`POST ${WEBHOOK_PATH}`]: async (request) => {
      const answer = await receive(probot, request);
      metrics.countWebhook(answer.status);
      return answer;
    },
  };

  return createServer(async (request, response) => {
    const method = request.method === 'HEAD' ? 'GET' : request.method;
    const route = routes[`${method} ${request.url?.split('?', 1)[0]}`];
    const answer = await route?.(request).catch((err): Answer => {
      log.error({ err }, 'A request failed');
      return { status: 500, text: 'The request failed. See the log.\n' };
    });
    const { status, text, type = 'text/plain; charset=utf-8' } = answer ?? { status: 404, text: 'Not found.\n' };
    response.writeHead(status, { 'content-type': type }).end(text);
  });
}

async function receive(probot: Probot, request: IncomingMessage): Promise<Answer> {
  const { 'x-github-delivery': id, 'x-github-event': name, 'x-hub-signature-256': signature } = request.headers;
  if (typeof id !== 'string' || typeof name !== 'string' || typeof signature !== 'string') {
    return { status: 400, text: "This is no signed delivery. Set a webhook secret on the App's settings page.\n" };
  }
  const payload = await readBody(request);
  if (payload === null) return { status: 413, text: 'The body is over 25 MB.\n' };
  try {
    await probot.webhooks.verifyAndReceive({ id, name, payload, signature });
    return { status: 200, text: 'ok\n' };
  } catch (error) {
    // Probot has logged a failed handler and a bad signature.
    const isOurs = error instanceof AggregateError && statusOf(error.errors[0]) !== 400;
    if (isOurs) return { status: 500, text: 'The delivery was not stored. See the log, then redeliver it.\n' };
    return { status: 400, text: 'The body is not JSON signed with WEBHOOK_SECRET.\n' };
  }
}

/** Null when it is too large. A body that hides its length is read to the end but not kept, so the sender hears why. */
async function readBody(request: IncomingMessage): Promise<string | null> {
  if (Number(request.headers['content-length']) > MAX_WEBHOOK_BYTES) return null;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request) {
    size += chunk.length;
    if (size <= MAX_WEBHOOK_BYTES) chunks.push(chunk);
  }
  return size > MAX_WEBHOOK_BYTES ? null : Buffer.concat(chunks).toString();
}
