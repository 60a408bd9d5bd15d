import { createServer, type RequestListener } from 'node:http';
import { connect } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { listen } from '../runner/mock-hub.ts';

async function clientOf(answer: RequestListener, timeoutSeconds = 30) {
  const github = await listen(createServer(answer));
  onTestFinished(github.close);
  // The proxy variables are read once.
  vi.resetModules();
  const { createClient, isForbidden } = await import('../../src/github/access.ts');
  const octokit = createClient('made-up', { apiUrl: github.url, timeoutSeconds });
  return { github, isForbidden, list: () => octokit.paginate('GET /list') };
}

const JSON_TYPE = { 'content-type': 'application/json' };

test.each<[string, RequestListener]>([
  ['is cut', (_, response) => response.writeHead(200, JSON_TYPE).write('[1,', () => response.destroy())],
  ['stalls', (_, response) => response.writeHead(200, JSON_TYPE).write('[1,')],
])('a list that %s is a failure, and not an empty list', async (_, answer) => {
  await expect((await clientOf(answer, 0.3)).list()).rejects.toMatchObject({ status: 500 });
});

test.each([
  ['lock prevents review', true],
  ['Line could not be resolved', false],
])('a 422 that says "%s" is forbidden: %s', async (reason, due) => {
  const body = JSON.stringify({ message: 'Unprocessable Entity', errors: [reason] });
  const { list, isForbidden } = await clientOf((_, response) => response.writeHead(422, JSON_TYPE).end(body));
  expect(await list().catch(isForbidden)).toBe(due);
});

test('it goes through HTTP_PROXY', async () => {
  const tunnels: string[] = [];
  const server = createServer().on('connect', ({ url = '' }, socket) => {
    tunnels.push(`http://${url}`);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(connect(Number(url.split(':')[1]), '127.0.0.1')).pipe(socket);
    onTestFinished(() => void socket.destroy());
  });
  const proxy = await listen(server);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    return proxy.close();
  });
  for (const name of ['no_proxy', 'NO_PROXY']) vi.stubEnv(name, undefined);
  vi.stubEnv('http_proxy', proxy.url);
  const { github, list } = await clientOf((_, response) => response.writeHead(200, JSON_TYPE).end('[1]'));
  expect([await list(), tunnels]).toEqual([[1], [github.url]]);
});
