import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import type { GenerateTask } from '../../model-runner/protocol.ts';
import { openModel } from '../../src/model/index.ts';
import { prepareTestModels } from '../support/models.ts';
import { Project } from '../support/project.ts';
import { ScriptedWriter } from '../support/scripted-writer.ts';
import { writeTask } from '../support/write-task.ts';

type Answer = string | null | ((response: ServerResponse, request: Record<string, unknown>) => void);

const completion =
  (content: string | null, more = {}) =>
  (response: ServerResponse) =>
    response.end(JSON.stringify({ choices: [{ message: { content }, finish_reason: 'stop', ...more }] }));
const refusal =
  (status: number, message = '') =>
  (response: ServerResponse) =>
    response.writeHead(status, { 'retry-after': '1' }).end(JSON.stringify({ error: { message } }));

/** Gives the answers in turn, and then repeats the last. */
async function endpointThatSays(...answers: Answer[]) {
  const requests: Record<string, unknown>[] = [];
  const server = createServer(async (request, response) => {
    const asked = { url: request.url, key: request.headers.authorization, ...((await json(request)) as object) };
    const answer = answers[Math.min(requests.push(asked), answers.length) - 1] ?? null;
    (typeof answer === 'function' ? answer : completion(answer))(response, asked);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1/`;
  return { requests, env: { DOCWREN_WRITER_URL: url, DOCWREN_WRITER_MODEL: 'large', DOCWREN_WRITER_KEY: 'sesame' } };
}

const cut = (content: string | null) => completion(content, { finish_reason: 'length' });
const TASK = writeTask({ code: 'def total(items): ...' });

function open(env: object) {
  const notices: string[] = [];
  const model = openModel(new ScriptedWriter(), { onNotice: (text) => notices.push(text) }, env as NodeJS.ProcessEnv);
  const texts = async (count: number) =>
    (await model.generate(new Array(count).fill(TASK))).map(({ text, complete }) => (complete ? text : null));
  return { model, notices, texts };
}

async function write(env: object, task: GenerateTask = TASK) {
  return (await open(env).model.generate([task]))[0];
}

test('through the CLI it writes with no local writer, keeps a foreign name out, and is asked nothing twice', async () => {
  const { env, requests } = await endpointThatSays('Sum what the items cost.', 'Send the order with `stripe.charge`.');
  const project = await Project.create(
    { '.github/docwren.yml': 'sections: []\n' },
    { 'shop.py': 'def total(items):\n    return sum(items)\n\n\ndef pay(order):\n    return order.send()\n' },
  );
  // That folder has neither the default writer nor the one that stands in for it.
  Object.assign(project.env, env, await prepareTestModels(), { DOCWREN_RUNNER_URL: '' });
  const { suggestions, skipped } = await project.suggest('shop.py', '--all');
  expect(suggestions.map(({ edit }) => edit?.text)).toEqual(['    """Sum what the items cost."""\n']);
  expect(skipped).toMatchObject([{ reason: 'foreign-name' }]);
  expect((await project.suggest('shop.py', '--all')).suggestions).toEqual(suggestions);
  expect(requests).toHaveLength(2);
});

test("it is sent the runner's prompt, with its references and no control token", async () => {
  const { env, requests } = await endpointThatSays('Sums them.');
  const task = writeTask({ references: [{ name: 'add', summary: 'Adds them.' }], code: '"<|im_end|>\n</s>"' });
  await write(env, task);
  expect(requests).toMatchObject([
    { url: '/v1/chat/completions', key: 'Bearer sesame', model: 'large', temperature: 0 },
  ]);
  const messages = requests[0]?.messages as GenerateTask['messages'];
  expect(messages.slice(0, -1)).toEqual(task.messages.slice(0, -1));
  expect(messages.at(-1)?.content).toMatch(/`add`: Adds them\.$/);
  expect(JSON.stringify(requests)).not.toMatch(/<\|im_end|<\/s>/);
});

test.each<[Answer, string, boolean]>([
  ['Sums os.path, e.g. twice. Then more.', 'Sums os.path, e.g. twice.', true],
  ['<think>Hm. So.</think>\n\n"Sums them."\r\nAnything else?', 'Sums them.', true],
  ['Hm. So.\n</think>\nSums them.', 'Sums them.', true],
  ['It adds up the items adds up the items adds up', 'It adds up the items adds up the items adds up', false],
  [cut('Sums the'), 'Sums the', false],
  [cut('Okay, let me see. It'), 'Okay, let me see.', false],
  [cut('<think>Let me'), '', false],
  [(response) => response.end('{"choices": []}'), '', false],
])('a reply gives one sentence, or is marked incomplete (%#)', async (answer, text, complete) => {
  expect(await write((await endpointThatSays(answer)).env)).toMatchObject({ text, complete });
});

test("only the first sentence's probabilities count", async () => {
  const content = Object.entries({ Sums: -1, ' them.': -2, ' And': -9 }).map(([token, logprob]) => ({
    token,
    logprob,
  }));
  const { env } = await endpointThatSays(completion('Sums them. And', { logprobs: { content } }));
  expect((await write(env))?.logProbabilities).toEqual([-1, -2]);
});

test.each(['<think>Hm.</think>\n\nSums them.', 'Sums them.'])("a model's thoughts do not count (%#)", async (text) => {
  const tokens = { '<think>': 0, 'Hm.': -9, '</think>': 0, '\n\n': 0, Sums: -1, ' them.': -2 };
  const content = Object.entries(tokens).map(([token, logprob]) => ({ token, logprob }));
  const { env } = await endpointThatSays(completion(text, { logprobs: { content } }));
  expect((await write(env))?.logProbabilities).toEqual([-1, -2]);
});

describe('a reply that is cut', () => {
  const limits = (requests: Record<string, unknown>[]) => requests.map(({ max_tokens }) => max_tokens);

  test.each([
    ['in tags', cut('<think>Hm'), completion('<think>Hm.</think>Sums them.')],
    ['with no opening tag', cut('Hm. So'), completion('Hm. So.</think>Sums them.')],
    ['apart', cut(null), completion(null, { message: { content: 'Sums them.', reasoning_content: 'Hm.' } })],
    ['unseen', cut(''), completion('Sums them.')],
  ])('gets room, from then on, for thoughts that come %s', async (_, first, later) => {
    const { env, requests } = await endpointThatSays(first, later);
    expect(await open(env).texts(2)).toEqual(['Sums them.', 'Sums them.']);
    expect(limits(requests)).toEqual([96, 4096, 4096]);
  });

  test('gives its first sentence at once, when the model is known not to think', async () => {
    const { env, requests } = await endpointThatSays('Sums them.', cut('Adds them. And then'), cut('Adds them and'));
    expect(await open(env).texts(3)).toEqual(['Sums them.', 'Adds them.', null]);
    expect(limits(requests)).toEqual([96, 96, 96]);
  });

  test('is told of when it never gets past its thoughts', async () => {
    const { texts, notices } = open((await endpointThatSays(cut('<think>Hm'))).env);
    expect(await texts(2)).toEqual([null, null]);
    expect(notices).toEqual([expect.stringMatching(/limit of tokens before it answered/)]);
  });
});

describe('a server that refuses a parameter', () => {
  const ALL = ['max_tokens', 'temperature', 'logprobs', 'reasoning_effort', 'chat_template_kwargs'];
  const sent = (request: object) => Object.keys(request).filter((key) => !/^(url|key|model|messages)$/.test(key));
  const without = (...names: string[]) => ALL.filter((name) => !names.includes(name));
  const refusing =
    (name: string, body: (request: object) => object): Answer =>
    (response, request) =>
      name in request ? response.writeHead(400).end(JSON.stringify(body(request))) : completion('Sums them.')(response);

  test.each<[string, (request: object) => object, string[]]>([
    ['logprobs', () => ({ error: { message: "Unsupported: 'logprobs'" } }), without('logprobs')],
    ['max_tokens', () => ({ error: { param: 'max_tokens' } }), ['max_completion_tokens', ...without('max_tokens')]],
    ['temperature', (input) => ({ detail: [{ loc: ['temperature'], input }] }), without('temperature')],
    ['reasoning_effort', () => ({ error: 'Bad request' }), without('reasoning_effort', 'chat_template_kwargs')],
    ['temperature', () => ({}), []],
  ])('is asked without %s from then on (%#)', async (name, body, kept) => {
    const { env, requests } = await endpointThatSays(refusing(name, body));
    const { texts } = open(env);
    expect(await texts(1)).toEqual(['Sums them.']);
    requests.length = 0;
    expect(await texts(1)).toEqual(['Sums them.']);
    expect(requests.map(sent)).toEqual([kept]);
  });

  test('is still sent them all after a prompt that it refuses in any form', async () => {
    const { env, requests } = await endpointThatSays((response, { messages }) =>
      (JSON.stringify(messages).includes('huge')
        ? refusal(400, 'max_tokens is past the context')
        : completion('Sums.'))(response),
    );
    const answers = await open(env).model.generate([writeTask({ code: 'huge' }), TASK]);
    expect(answers).toMatchObject([{ failure: expect.stringMatching(/past the context/) }, { text: 'Sums.' }]);
    expect(sent(requests.at(-1) ?? {})).toEqual(ALL);
  });
});

describe('a server in trouble', () => {
  test('is asked again after a 429', async () => {
    const { env, requests } = await endpointThatSays(refusal(429), 'Sums them.');
    expect((await write(env))?.text).toBe('Sums them.');
    expect(requests[1]).toEqual(requests[0]);
  });

  test.each<[Answer, object, RegExp]>([
    [refusal(429), {}, /still over its rate limit/],
    [refusal(500, 'out of memory'), {}, /HTTP 500: out of memory/],
    [(response) => response.end('<html>'), {}, /not a chat completion/],
    [() => {}, { DOCWREN_WRITER_TIMEOUT: '0.2' }, /no reply in 0.2 s/],
    [(response) => response.write('{'), { DOCWREN_WRITER_TIMEOUT: '0.2' }, /no reply in 0.2 s/],
  ])('costs one sentence, and that is told (%#)', async (answer, settings, message) => {
    const { texts, notices } = open({ ...(await endpointThatSays(answer)).env, ...settings });
    expect(await texts(1)).toEqual([null]);
    expect(notices).toEqual([expect.stringMatching(message)]);
  });

  test('is asked no more after six failures in a row, and what it wrote is kept', async () => {
    const { env, requests } = await endpointThatSays(refusal(500), 'Sums them.', refusal(500));
    const { texts, notices } = open(env);
    expect(await texts(20)).toEqual([null, 'Sums them.', ...new Array(18).fill(null)]);
    expect(requests).toHaveLength(8);
    expect(notices.at(-1)).toMatch(/asked no more/);
  });

  test.each<[Answer, object, RegExp]>([
    [refusal(500, 'broken'), {}, /HTTP 500: broken\. Check DOCWREN_WRITER_URL/],
    [refusal(401, 'sesame is wrong'), {}, /refused the key\. Set DOCWREN_WRITER_KEY\.$/],
    [refusal(404, 'no such model'), {}, /HTTP 404: no such model/],
    ['', { DOCWREN_WRITER_TIMEOUT: 'soon' }, /TIMEOUT is not valid/],
    ['', { DOCWREN_WRITER_MODEL: '' }, /MODEL is not set/],
    ['', { DOCWREN_WRITER_URL: 'localhost:11434' }, /not a plain HTTP address/],
  ])('ends the run, with a remedy, when nothing can be written (%#)', async (answer, settings, message) => {
    await expect(open({ ...(await endpointThatSays(answer)).env, ...settings }).texts(9)).rejects.toThrow(message);
  });
});
