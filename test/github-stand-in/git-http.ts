import { spawn } from 'node:child_process';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { GIT_ENV } from './git-store.ts';

/** The installation token in a git client's Basic credentials. */
export function gitToken(request: IncomingMessage): string {
  const credentials = Buffer.from(request.headers.authorization?.replace(/^basic /i, '') ?? '', 'base64').toString();
  return /^x-access-token:(.+)$/.exec(credentials)?.[1] ?? '';
}

/** Answers one smart-HTTP request with git's own CGI program, which takes no push from an anonymous user. */
export async function serveGit(directory: string, rest: URL, request: IncomingMessage, response: ServerResponse) {
  const backend = spawn('git', ['http-backend'], {
    stdio: ['pipe', 'pipe', 'ignore'],
    env: {
      ...GIT_ENV,
      GIT_HTTP_EXPORT_ALL: '1',
      PATH_TRANSLATED: `${directory}${rest.pathname}`,
      QUERY_STRING: rest.search.slice(1),
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers['content-type'],
      HTTP_CONTENT_ENCODING: request.headers['content-encoding'],
      GIT_PROTOCOL: request.headers['git-protocol']?.toString(),
    },
  });
  request.pipe(backend.stdin).on('error', () => {});
  const output = await buffer(backend.stdout);
  const split = output.indexOf('\r\n\r\n');
  const rows = output.toString('latin1', 0, split).split('\r\n');
  const { Status = '200', ...headers } = Object.fromEntries(rows.map((row) => row.split(': ')));
  response.writeHead(Number.parseInt(Status, 10), headers).end(output.subarray(split + 4));
}
