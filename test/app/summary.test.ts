import { expect, it } from 'vitest';
import type { PullRequest } from '../github-stand-in/index.ts';
import { Harness, SETTINGS } from './harness.ts';
import { rendered } from './rendered.ts';
import { python } from './samples.ts';

const service = new Harness();

const texts = (pull: PullRequest) => pull.answers.map(({ body }) => rendered(body).text);

it("posts the facts before the model is asked, edits that comment, and follows a draft's pushes as narrowed", async () => {
  const change = { 'shop/a.py': python('first'), 'web/b.py': python('aside') };
  const { pull } = await service.reviewed({}, change, { draft: true });
  const seen: string[][] = [];
  service.script = () => void seen.push(texts(pull));
  await pull.say('maintainer', '/summarize shop');
  await service.outcomes();
  expect(seen[0]).toEqual([expect.stringMatching(/Added first: def first[^†]*$/)]);
  expect(texts(pull)).toEqual([expect.stringContaining('Added first: Handle first with care. †')]);

  const id = pull.answers[0]?.id;
  await pull.push({ 'shop/a.py': `${python('first')}\n\nLIMIT = 5\n` });
  expect(await service.outcomes()).toEqual(['not-for-review', 'posted']);
  expect([pull.answers[0]?.id, pull.reviews]).toEqual([id, []]);
  expect(texts(pull)).toEqual([expect.stringMatching(/^(?!.*aside).*with care.*Added LIMIT = 5/s)]);
});

it('lets no prose of an older head overwrite the summary of a newer one', async () => {
  const { pull } = await service.reviewed({}, { 'a.py': python('first') }, { draft: true });
  service.once('issues/create-comment', async (_, proceed) => {
    const answer = await proceed();
    await pull.push({ 'a.py': 'LIMIT = 5\n' });
    return answer;
  });
  await pull.say('maintainer', '/summarize');
  await service.outcomes();
  expect(texts(pull)).toEqual([expect.stringMatching(/^(?!.*first).*Added LIMIT/s)]);
});

it('answers the author without write access, but only `/summarize`, and no passer-by', async () => {
  const { pull } = await service.reviewed({}, { 'a.py': python('first') }, { draft: true, author: 'newcomer' });
  await pull.say('passer-by', '/summarize');
  await pull.say('newcomer', '/docwren review');
  expect([await service.outcomes(), pull.answers]).toEqual([['not-permitted', 'not-permitted'], []]);
  await pull.say('newcomer', '/summarize');
  expect([await service.outcomes(), texts(pull)]).toEqual([
    ['posted', 'posted'],
    [expect.stringContaining('Added first')],
  ]);
});

it('posts unasked with `summarize: on-open`, once a draft is ready, and never by default', async () => {
  const change = { 'a.py': python('first') };
  expect((await service.reviewed({}, change)).pull.answers).toEqual([]);
  const { pull } = await service.reviewed({ [SETTINGS]: 'summarize: on-open\n' }, change, { draft: true });
  await pull.push({ 'b.py': 'LIMIT = 5\n' });
  await service.outcomes();
  expect(pull.answers).toEqual([]);
  pull.options.draft = false;
  await pull.announce('ready_for_review');
  expect(await service.outcomes()).toEqual(['posted', 'posted']);
  expect(texts(pull)).toEqual([expect.stringContaining('Handle first with care. †')]);
});
