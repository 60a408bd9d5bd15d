import { request as http, type IncomingMessage } from 'node:http';
import { request as https } from 'node:https';
import { text } from 'node:stream/consumers';

/** A call may wait behind a full queue, or a model's download. `fetch` would give up after five minutes. */
const CALL_TIMEOUT_MS = 30 * 60_000;
const GREETING_TIMEOUT_MS = 30_000;

/** One POST of JSON, or with no message a GET. The body is null if it is no JSON. Redirects are not followed. */
export async function exchange(
  url: string,
  message: object | undefined,
  options: { token?: string; signal: AbortSignal },
) {
  const { token, signal } = options;
  const headers = { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) };
  const [method, timeout] = message ? ['POST', CALL_TIMEOUT_MS] : ['GET', GREETING_TIMEOUT_MS];
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const request = (url.startsWith('https:') ? https : http)(url, { method, headers, signal, timeout }, resolve);
    request
      .on('error', reject)
      .on('timeout', () => request.destroy(new Error(`no reply in ${timeout / 1000} seconds`)));
    request.end(message && JSON.stringify(message));
  });
  const body = parse(await text(response));
  return { status: response.statusCode, retrySeconds: Number(response.headers['retry-after']), body };
}

function parse(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return null;
  }
}
