import { type Dispatcher, EnvHttpProxyAgent, request } from 'undici';
import { RunnerError } from '../errors.ts';

/** Goes through the proxy that the environment names, which Node's own client ignores. */
export function proxyAgent(options: EnvHttpProxyAgent.Options): Dispatcher {
  try {
    return new EnvHttpProxyAgent(options);
  } catch {
    throw new RunnerError('HTTPS_PROXY or HTTP_PROXY is not a URL.', 'Write it as http://host:port.');
  }
}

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
