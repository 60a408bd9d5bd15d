import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, expect, it } from 'vitest';
import type { GenerateTask, Request } from '../../model-runner/protocol.ts';
import type { PullRequest } from '../github-stand-in/index.ts';
import { Harness, SETTINGS } from './harness.ts';
import { metric } from './process.ts';
import { rendered } from './rendered.ts';
import { functions, nameOf, python } from './samples.ts';
import { until } from './until.ts';

const service = new Harness();
const { writer } = service;
writer.identity = () => 'scripted';

/** The calls that the model is working on. Each ends when it is let go, or cancelled. */
const held: { release(): void; signal: AbortSignal }[] = [];
let isSlow: (request: Request<GenerateTask>) => boolean = () => false;
const generate = writer.generate.bind(writer);
Object.assign(writer, {
  async generate(request: Request<GenerateTask>, signal: AbortSignal) {
    if (isSlow(request)) {
      await new Promise<void>((release, reject) => {
        held.push({ release, signal });
        signal.addEventListener('abort', () => reject(signal.reason));
      });
    }
    return generate(request);
  },
});

function speedUp(): void {
  isSlow = () => false;
  for (const { release } of held.splice(0)) release();
}
afterEach(speedUp);

/** Opens a pull request whose review stays at the model. */
async function atModel(change: Record<string, string>, base = {}): Promise<PullRequest> {
  isSlow = () => true;
  const pull = await service.github.createRepository(base).openPull(change);
  await until(() => held.length > 0);
  return pull;
}

const many = (count: number) => functions(...Array.from({ length: count }, (_, index) => nameOf(index)));
const texts = (pull: PullRequest) => pull.answers.map(({ body }) => rendered(body).text);
const pick = (name: string) =>
  `def pick(rows, ${name}):\n    """Take the \`pos\`-th of \`rows\`."""\n    return rows[${name}]\n`;

it('answers commands and names stale comments while the model is busy', async () => {
  const busy = await atModel({ 'a.py': python('first') });
  const repository = service.github.createRepository({ 'pick.py': pick('pos') });
  const stale = await repository.openPull({ 'pick.py': pick('index') });
  const mixed = await repository.openPull({ 'pick.py': pick('index'), 'b.py': python('second') });
  await busy.say('maintainer', '/docwren help');
  await busy.say('maintainer', '/summarize');
  await until(() => busy.answers.length === 2 && stale.reviews.length > 0 && mixed.answers.length > 0);
  expect(texts(busy)[1]).toMatch(/Added first: def first/);
  expect(texts(mixed)).toEqual([expect.stringMatching(/waits for the model.*A comment on pick no longer holds/s)]);
  expect([held.length, busy.reviews, mixed.reviews]).toEqual([1, [], []]);

  speedUp();
  await service.outcomes();
  expect(texts(busy)[1]).toContain('Handle first with care.');
  expect([mixed.reviews.length, mixed.reviewComments.length, mixed.answers]).toEqual([1, 2, []]);
});

it('lets another installation have the model between two batches, and writes nothing twice', async () => {
  writer.tasks.length = 0;
  const large = await atModel({ 'a.py': many(14) }, { [SETTINGS]: 'maxSuggestions: 14\n' });
  service.github.app.installations.set(2, {});
  const other = Object.assign(service.github.createRepository(), { installationId: 2 });
  const small = await other.openPull({ 'b.py': python('small') });
  await until(async () => (await metric(service.url, 'docwren_jobs_unfinished{queue="write"}')) === 2);
  // The shortest turn.
  await sleep(200);
  speedUp();
  await service.outcomes();
  const names = writer.tasks.map(({ name }) => name);
  expect([names.indexOf('small'), names.length]).toEqual([6, 15]);
  expect([small.reviewComments.length, large.reviews.length, large.reviewComments.length]).toEqual([1, 1, 14]);
});

it.each([
  ['replaced', (pull: PullRequest) => pull.commit({ 'a.py': 'LIMIT = 1\n' }), 'superseded'],
  ['closed', (pull: PullRequest) => pull.close(), 'not-for-review'],
  ['muted', (pull: PullRequest) => pull.say('maintainer', '/docwren ignore'), 'muted'],
])('stops the model, and leaves nothing behind, for a pull request that is %s', async (_, event, outcome) => {
  const pull = await atModel({ 'a.py': python('first'), 'pick.py': pick('index') }, { 'pick.py': pick('pos') });
  const { head } = pull;
  await until(() => pull.answers.length > 0);
  await event(pull);
  expect(await service.outcomes()).toContain(outcome);
  expect(held.map(({ signal }) => signal.aborted)).toEqual([true]);
  expect(pull.reviews.filter(({ commit_id }) => commit_id === head)).toEqual([]);
  expect(texts(pull).join()).not.toContain('waits for the model');
});

it('asks the model nothing for a push that changes no code, though the cap left symbols over', async () => {
  const { pull } = await service.reviewed({ [SETTINGS]: 'maxSuggestions: 1\n' }, { 'a.py': many(3) });
  writer.requests.length = 0;
  await pull.push({ 'notes.txt': 'Notes.\n' });
  expect([await service.outcomes(), writer.requests]).toEqual([['nothing-to-say'], []]);
});

it('posts what it has when the time is up, and names what it did not reach', async () => {
  await service.restart({ DOCWREN_REVIEW_SECONDS: '3' });
  await service.outcomes();
  isSlow = ({ tasks }) => JSON.stringify(tasks).includes('def late');
  const { pull } = await service.reviewed({}, { 'a.py': many(6), 'z.py': python('late') });
  expect(pull.reviewComments).toHaveLength(6);
  expect(pull.reviews[0]?.body).toContain('Not reached in the time allowed: `late`.');
});

it('fails a job whose model answers nothing in that time, and tries it again', async () => {
  const pull = await atModel({ 'a.py': python('first') });
  isSlow = () => false;
  expect(await service.attempts()).toMatchObject([
    { outcome: 'failed', err: { message: expect.stringContaining('DOCWREN_REVIEW_SECONDS') } },
    { outcome: 'posted' },
  ]);
  expect(pull.reviews).toHaveLength(1);
});
