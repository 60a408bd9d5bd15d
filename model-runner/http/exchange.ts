import { type Dispatcher, request } from 'undici';

/** One POST of JSON, or with no message a GET. The body is null if it is no JSON. Redirects are not followed. */
export async function exchange(
  url: string | URL,
  message: object | undefined,
  { token, ...options }: { token?: string | null; signal: AbortSignal; dispatcher: Dispatcher },
) {
  const { statusCode, headers, body } = await request(url, {
    ...options,
    method: message ? 'POST' : 'GET',
    headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) },
    body: message && JSON.stringify(message),
  });
  return {
    status: statusCode,
    retrySeconds: Number(headers['retry-after']),
    body: await body.json().catch((error) => (error instanceof SyntaxError ? null : Promise.reject(error))),
  };
}
