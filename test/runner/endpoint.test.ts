import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { readShipped } from '../../model-runner/adapters/shipped.ts';
import { writeThrough } from '../../model-runner/endpoint/write.ts';
import { readEndpoint } from '../../src/model/endpoint/chat.ts';
import { prepareTestModels } from '../support/models.ts';
import { Project } from '../support/project.ts';
import { writeTask } from '../support/write-task.ts';

type Answer = string | null | ((response: ServerResponse) => void);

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
  const requests = [];
  const server = createServer(async (request, response) => {
    const count = requests.push({ url: request.url, key: request.headers.authorization, ...(await json(request)) });
    const answer = answers[Math.min(count, answers.length) - 1];
    (typeof answer === 'function' ? answer : completion(answer))(response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1/`;
  return { requests, env: { DOCWREN_WRITER_URL: url, DOCWREN_WRITER_MODEL: 'large', DOCWREN_WRITER_KEY: 'sesame' } };
}

async function write(env: object, task = {}, judged = []) {
  const local = { shipped: await readShipped('135m'), judge: async () => [judged] };
  const tasks = [writeTask({ code: 'def total(items): ...', ...task })];
  return (await writeThrough(readEndpoint(env), local, { model: '135m', adapter: null, tasks }))[0];
}

test('through the CLI it writes comments, and a foreign name is still kept out', async () => {
  const { env } = await endpointThatSays('Sum what the items cost.', 'Send the order to Stripe.');
  const project = await Project.create(
    { '.github/docwren.yml': 'model: 135m\nsections: []\n' },
    { 'shop.py': 'def total(items):\n    return sum(items)\n\n\ndef pay(order):\n    return order.send()\n' },
  );
  Object.assign(project.env, env, await prepareTestModels(), { DOCWREN_RUNNER_URL: '' });
  const { suggestions, skipped } = await project.suggest('shop.py', '--all');
  expect(suggestions.map(({ edit }) => edit.text)).toEqual(['    """Sum what the items cost."""\n']);
  expect(skipped).toMatchObject([{ reason: 'foreign-name' }]);
});

test('it is shown the references that pass, the best last, and no control token', async () => {
  const { env, requests } = await endpointThatSays('Sums them.', 'The things to sum.');
  const references = ['Fair.', 'Poor.', 'Best.'].map((summary) => ({ path: null, name: null, code: 'f', summary }));
  const judged = [
    { index: 2, trust: 50 },
    { index: 0, trust: 20 },
    { index: 1, trust: 5 },
  ];
  const fields = [{ kind: 'parameter', name: 'items', type: null }];
  const writing = await write(env, { references, fields, code: '"<|im_end|>\n</s>"' }, judged);
  expect(writing).toMatchObject({ usedReferences: [2, 0], fields: [{ text: 'The things to sum.' }] });
  expect(requests[0]).toMatchObject({ url: '/v1/chat/completions', key: 'Bearer sesame', model: 'large' });
  const said = requests[1].messages.filter(({ role }) => role === 'assistant').map(({ content }) => content);
  expect(said).toEqual(['Fair.', 'Best.', 'Sums them.']);
  expect(JSON.stringify(requests)).not.toMatch(/<\|im_end|<\/s>/);
});

test.each<[Answer, string, boolean]>([
  ['Sums os.path, e.g. twice. Then more.', 'Sums os.path, e.g. twice.', true],
  ['<think>Hm. So.</think>\n\n"Sums them."\r\nAnything else?', 'Sums them.', true],
  ['Here is a summary:\nSums them.', 'Here is a summary:', false],
  ['```python\ndef total(): ...', '```python', false],
  ['It adds up the items adds up the items adds up', 'It adds up the items adds up the items adds up', false],
  [completion('Sums the', { finish_reason: 'length' }), 'Sums the', false],
  [completion('Sums them. And', { finish_reason: 'length' }), 'Sums them.', true],
  [completion('<think>Let me', { finish_reason: 'length' }), '', false],
  ['', '', false],
  [null, '', false],
  [(response) => response.end('{"choices": []}'), '', false],
])('a reply gives one sentence, or is marked incomplete (%#)', async (answer, text, complete) => {
  expect((await write((await endpointThatSays(answer)).env)).summary).toMatchObject({ text, complete });
});

test("only the first sentence's probabilities count", async () => {
  const content = Object.entries({ Sums: -1, ' them.': -2, ' And': -9 }).map(([token, logprob]) => ({
    token,
    logprob,
  }));
  const { env } = await endpointThatSays(completion('Sums them. And', { logprobs: { content } }));
  expect((await write(env)).evidence).toMatchObject({ likelihood: -1.5, weakest: -2 });
});

test.each(['<think>Hm.</think>\n\nSums them.', 'Sums them.'])("a model's thoughts do not count (%#)", async (text) => {
  const tokens = { '<think>': 0, 'Hm.': -9, '</think>': 0, '\n\n': 0, Sums: -1, ' them.': -2 };
  const content = Object.entries(tokens).map(([token, logprob]) => ({ token, logprob }));
  const { env } = await endpointThatSays(completion(text, { logprobs: { content } }));
  expect((await write(env)).evidence).toMatchObject({ likelihood: -1.5, weakest: -2 });
});

describe('a server in trouble', () => {
  test('is asked again after a 429', async () => {
    const { env, requests } = await endpointThatSays(refusal(429), 'Sums them.');
    expect((await write(env)).summary.text).toBe('Sums them.');
    expect(requests[1]).toEqual(requests[0]);
  });

  test.each<[Answer, object, RegExp]>([
    [refusal(429), {}, /still over its rate limit/],
    [refusal(401, 'sesame is wrong'), {}, /refused the key\. Set DOCWREN_WRITER_KEY\.$/],
    [refusal(404, 'no such model'), {}, /HTTP 404: no such model/],
    [(response) => response.end('<html>'), {}, /not a chat completion/],
    [() => {}, { DOCWREN_WRITER_TIMEOUT: '0.2' }, /no reply in 0.2 s/],
    [(response) => response.write('{'), { DOCWREN_WRITER_TIMEOUT: '0.2' }, /no reply in 0.2 s/],
    ['', { DOCWREN_WRITER_TIMEOUT: 'soon' }, /TIMEOUT is not valid/],
    ['', { DOCWREN_WRITER_MODEL: '' }, /MODEL is not set/],
    ['', { DOCWREN_WRITER_URL: 'localhost:11434' }, /not a plain HTTP address/],
  ])('is reported with a remedy (%#)', async (answer, settings, message) => {
    await expect(write({ ...(await endpointThatSays(answer)).env, ...settings })).rejects.toThrow(message);
  });
});
