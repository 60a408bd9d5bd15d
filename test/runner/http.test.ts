import { once } from 'node:events';
import { createServer, type RequestListener, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { openRunner, RunnerError } from '../../model-runner/client.ts';
import { Batcher } from '../../model-runner/http/batcher.ts';
import { MAX_BODY_BYTES } from '../../model-runner/http/wire.ts';
import { type Answer, PROTOCOL_VERSION, type Runner } from '../../model-runner/protocol.ts';
import { type RunnerServer, serveRunner } from '../../model-runner/server.ts';

const answerOf = (text: string): Answer => ({ text, complete: true, logProbabilities: [-0.1], state: [1 / 3] });
const asking = (...contents: string[]) => ({
  model: '135m',
  tasks: contents.map((content) => ({ messages: [{ role: 'user' as const, content, passages: ['a'] }], maxTokens: 9 })),
});

const scripted: Runner = {
  prepare: async ({ model }) => ({ model: model ?? '360m', identity: 'one', fallback: model ? null : 'No room.' }),
  embed: async ({ texts }) => texts.map((text) => Float32Array.of(text.length, 0.1)),
  async generate({ tasks, adapter, directions }) {
    if (adapter) throw new RunnerError('No such adapter.', 'Name another.');
    return tasks.map(({ messages, maxTokens, variant }) =>
      answerOf(JSON.stringify([messages, maxTokens, variant, directions])),
    );
  },
  score: async ({ tasks }) => tasks.map(({ text }) => ({ ...answerOf(text), failure: 'Too long.' })),
  close: async () => {},
};

let server: RunnerServer | undefined;
afterEach(async () => {
  await server?.close();
  server = undefined;
});

async function serve(token?: string): Promise<string> {
  server = await serveRunner(scripted, { token });
  return server.url;
}

async function impostor(listener: RequestListener): Promise<string> {
  const other = createServer(listener);
  await once(other.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => other.close().closeAllConnections());
  return `http://127.0.0.1:${(other.address() as AddressInfo).port}`;
}

/** A model that answers nothing until it is let go. */
function stalled() {
  const batches: string[][] = [];
  let letGo = () => {};
  const free = new Promise<void>((resolve) => {
    letGo = resolve;
  });
  async function run(texts: string[]) {
    batches.push(texts);
    await free;
    if (texts.includes('poison')) throw new Error(`Cannot read ${texts}`);
    return texts.map((text) => text.toUpperCase());
  }
  return { batches, letGo, run };
}

const remote = (url: string, token?: string) => openRunner({ home: 'unused', url, token });
const oneText = { role: 'code' as const, texts: ['a'] };

describe('a runner over HTTP', () => {
  it('keeps order and exact values across the requests that a large call is split into', async () => {
    const runner = remote(`${await serve('secret')}/`, 'secret');
    const embedding = { role: 'summary' as const, texts: Array.from({ length: 600 }, (_, i) => 'é'.repeat(i)) };
    expect(await runner.embed(embedding)).toEqual(await scripted.embed(embedding));
    const request = { ...asking(...Array.from({ length: 150 }, (_, i) => `code ${i}`)), directions: [[0.5, 1]] };
    expect(await runner.generate(request)).toEqual(await scripted.generate(request));
    const scoring = { model: '135m', tasks: [{ messages: [], text: 'Words.' }] };
    expect(await runner.score(scoring)).toEqual(await scripted.score(scoring));
    for (const named of [{}, { model: '3b' }])
      expect(await runner.prepare(named)).toEqual(await scripted.prepare(named));
  });

  it('asks once more when the connection was dropped, and then gives up', async () => {
    let drops = 1;
    const reply = JSON.stringify({ protocol: PROTOCOL_VERSION, encoder: '', device: 'cpu', answers: [] });
    const runner = remote(
      await impostor(({ socket }, response) => (drops-- > 0 ? socket.destroy() : response.end(reply))),
    );
    expect(await runner.generate(asking('a'))).toEqual([]);
    drops = 2;
    await expect(runner.generate(asking('a'))).rejects.toThrow(/did not answer/);
  });

  it('sends no code to a runner of another protocol', async () => {
    const asked: string[] = [];
    const url = await impostor(({ method, url }, response) => {
      asked.push(`${method} ${url}`);
      response.end('{"protocol":1,"encoder":"","device":"cpu"}');
    });
    await expect(remote(url).embed(oneText)).rejects.toThrow(/speaks protocol 1, and this docwren 2.*same version/);
    expect(asked).toEqual(['GET /info']);
  });

  it('stops the work of a client that no longer waits', async () => {
    let given: AbortSignal | undefined;
    const generate: Runner['generate'] = async (_, signal) => {
      given = signal;
      await once(signal as AbortSignal, 'abort');
      throw signal?.reason;
    };
    server = await serveRunner({ ...scripted, generate });
    const stop = new AbortController();
    const call = remote(server.url).generate(asking('a'), stop.signal);
    await vi.waitUntil(() => given, 60_000);
    stop.abort(new Error('Replaced'));
    await expect(call).rejects.toThrow('Replaced');
    await vi.waitUntil(() => given?.aborted, 60_000);
  });

  it('tells a call to come back while its queue is full, and the client does', async () => {
    const model = stalled();
    const embed: Runner['embed'] = async (call) => (await model.run(call.texts)) && scripted.embed(call);
    server = await serveRunner({ ...scripted, embed }, { maxCalls: 1 });
    const calls = [remote(server.url).embed(oneText)];
    await vi.waitUntil(() => model.batches.length === 1, 60_000);
    calls.push(remote(server.url).embed(oneText));
    const refused = await fetch(`${server.url}/v1/embed`, { method: 'POST' });
    expect([refused.status, refused.headers.get('retry-after')]).toEqual([503, '1']);
    expect((await fetch(`${server.url}/healthz`)).status).toBe(200);
    model.letGo();
    expect((await Promise.all(calls)).flat()).toHaveLength(2);
  });

  it('batches the calls of several clients, and gives each its own answers', async () => {
    const sizes: number[] = [];
    const generate: Runner['generate'] = async (call) => {
      sizes.push(call.tasks.length);
      await new Promise((resolve) => setTimeout(resolve, 300));
      return scripted.generate(call);
    };
    server = await serveRunner({ ...scripted, generate });
    const codes = [...'abcdefgh'];
    const ask = (code: string) => remote(server?.url ?? '').generate(asking(code));
    expect((await Promise.all(codes.map(ask))).flat()).toEqual(await scripted.generate(asking(...codes)));
    expect(sizes.length).toBeLessThan(codes.length);
  });

  it('answers under no other name than loopback when it has no token', async () => {
    const sending = request(`${await serve()}/info`, { headers: { host: 'rebound.test' } }).end();
    expect((await once(sending, 'response'))[0].resume().statusCode).toBe(403);
  });

  it('listens on loopback by default, and elsewhere only with a token', async () => {
    expect(await serve()).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    await expect(serveRunner(scripted, { host: '0.0.0.0' })).rejects.toThrow(/Set DOCWREN_RUNNER_TOKEN/);
  });

  it('says when the port is taken', async () => {
    const port = Number(new URL(await serve()).port);
    await expect(serveRunner(scripted, { port })).rejects.toThrow(/EADDRINUSE.*--port/);
  });

  it.each([undefined, 'wrong'])('refuses the token %s', async (token) => {
    await expect(remote(await serve('secret'), token).embed(oneText)).rejects.toThrow(/refused the token/);
  });

  it("passes on the runner's own error", async () => {
    const call = remote(await serve()).generate({ ...asking('a'), adapter: { name: 'x', promptVersion: 1 } });
    await expect(call).rejects.toEqual(new RunnerError('No such adapter.', 'Name another.'));
  });

  it('names the address when nothing answers, or when it is no address', async () => {
    const stopped = await serveRunner(scripted);
    await stopped.close();
    await expect(remote(stopped.url).embed(oneText)).rejects.toThrow(/127\.0\.0\.1.*ECONNREFUSED.*docwren runner/);
    await expect(remote('host:80').embed(oneText)).rejects.toThrow(/not an HTTP address/);
  });

  it.each([
    ['/v2/embed', 'application/json', '{}', 404, /protocol 2/],
    ['/v1/write', 'application/json', '{}', 404, /protocol 2.*same version/],
    ['/v1/embed', 'text/plain', '{}', 415, /JSON/],
    ['/v1/embed', 'application/json', '{', 400, /not valid JSON/],
    ['/v1/embed', 'application/json', '{"role":"code","texts":[1]}', 400, /texts\[0]/],
    ['/v1/generate', 'application/json', '{"model":"7b","tasks":[]}', 400, /model/],
  ])('refuses %s as %s with %s', async (path, type, body, status, problem) => {
    const response = await fetch((await serve()) + path, { method: 'POST', headers: { 'content-type': type }, body });
    expect(response.status).toBe(status);
    expect(await response.text()).toMatch(problem);
  });

  it('refuses an oversized body before reading it', async () => {
    const headers = { 'content-type': 'application/json', 'content-length': MAX_BODY_BYTES + 1 };
    const sending = request(`${await serve()}/v1/embed`, { method: 'POST', headers });
    const status = new Promise((resolve) => sending.on('response', (response) => resolve(response.statusCode)));
    sending.flushHeaders();
    expect(await status).toBe(413);
    sending.destroy();
  });
});

it('batches only calls that are alike and still wanted, and lets none fail another', async () => {
  const { batches, letGo, run } = stalled();
  const batcher = new Batcher();
  const submit = (key: string, items: string[], signal = new AbortController().signal) =>
    batcher.submit({ key, items, maxItems: 3, run, signal }).catch((error) => error.message);
  const answers = Promise.all([
    submit('code', ['a']),
    submit('code', ['b', 'c']),
    submit('summary', ['d']),
    submit('code', ['gone'], AbortSignal.abort(new Error('Hung up'))),
    submit('code', ['e']),
    submit('code', ['f']),
    submit('code', ['poison']),
  ]);
  letGo();
  expect(await answers).toEqual([['A'], ['B', 'C'], ['D'], 'Hung up', ['E'], ['F'], 'Cannot read poison']);
  expect(batches.map(String)).toEqual(['a', 'b,c,e', 'd', 'f,poison', 'f', 'poison']);
});
