import { expect, it } from 'vitest';
import { COMMANDS_AN_HOUR } from '../../src/jobs/pull/command.ts';
import { type PullRequest, Refusal } from '../github-stand-in/index.ts';
import { anchors, Harness } from './harness.ts';
import { rendered } from './rendered.ts';
import { functions, python } from './samples.ts';

const service = new Harness();

const texts = (comments: { body: string }[]) => comments.map(({ body }) => rendered(body).text);
const cart = (rate: string) => `class Cart:
    def total(self, items):
        """Add up the cart."""
        prices = [item.price for item in items]
        return sum(prices) * ${rate}

    def weight(self, items):
        grams = [item.grams for item in items]
        return sum(grams) / 1000
`;

async function say(pull: PullRequest, body: string) {
  await pull.say('maintainer', body);
  return service.outcomes();
}

it('narrows the one summary to a path or a symbol, and answers a bad argument with help', async () => {
  const change = {
    'shop/cart.py': cart('2'),
    'web/rows.py': functions('first', 'second'),
    'db/a.sql': 'DROP TABLE old;',
  };
  const { pull } = await service.reviewed({ 'shop/cart.py': cart('1') }, change, { draft: true });
  const named = () => texts(pull.answers).map((text) => text.match(/Cart\.total|first(?=:)|second(?=:)|a\.sql/g));

  await say(pull, '/summarize ./web/');
  expect(named()).toEqual([['first', 'second']]);
  service.writer.tasks.length = 0;
  await say(pull, '/summarize `total()`');
  expect([named(), service.writer.tasks]).toEqual([[['Cart.total']], []]);

  expect(await say(pull, '/summarize ../@team')).toEqual(['answered']);
  expect(rendered(pull.answers[1]?.body ?? '')).toMatchObject({
    text: expect.stringMatching(/No changed file or symbol .* matches \.\.\/@team.*\/docwren help/s),
    live: [],
  });
});

it('explains the function on a line of the diff, changed or not, in that thread and once', async () => {
  const { pull } = await service.reviewed(
    { 'cart.py': cart('1'), 'old.py': `import os\n\n${python('legacy')}` },
    { 'cart.py': cart('2'), 'old.py': 'import os\n' },
    { draft: true },
  );
  service.once('pulls/create-reply-for-review-comment', async (_, proceed) => {
    await proceed();
    throw new Refusal(502, 'Server Error');
  });
  const thread = await pull.remark('author', 'Why?', { path: 'cart.py', line: 5 });
  const commands = [
    await pull.remark('maintainer', '/summarize', thread.id),
    await pull.remark('maintainer', '/summarize', { path: 'cart.py', line: 8 }),
    await pull.remark('maintainer', '/summarize', { path: 'old.py', line: 4, side: 'LEFT' }),
    await pull.remark('maintainer', '/summarize', { path: 'old.py', line: 1 }),
  ];
  await service.outcomes();
  const replies = [thread, ...commands.slice(1)].map(({ id }) =>
    texts(pull.remarks.filter(({ in_reply_to_id, user }) => in_reply_to_id === id && user.type === 'Bot')),
  );
  expect(replies).toEqual([
    [expect.stringMatching(/Changed Cart\.total: Add up the cart\. 1 → 2 in return/)],
    [expect.stringMatching(/Has Cart\.weight: Handle weight with care.*def weight\(self, items\)/s)],
    [expect.stringContaining('Breaks legacy: removed')],
    [expect.stringContaining('This line is in no function')],
  ]);
  expect([commands.map(({ reactions }) => reactions.join()), pull.answers]).toEqual([Array(4).fill('eyes'), []]);
});

it('reviews a draft on request, stops on `ignore`, and resumes', async () => {
  const { pull } = await service.reviewed({}, { 'a.py': python('first') }, { draft: true });
  expect(await say(pull, '/docwren review')).toEqual(['noted', 'posted']);
  await say(pull, '/docwren review');
  expect(texts(pull.answers)).toEqual([expect.stringContaining('has reviewed this head already')]);

  await say(pull, '/docwren ignore');
  pull.options.draft = false;
  await pull.push({ 'b.py': python('second') });
  expect(await service.outcomes()).toEqual(['muted']);
  await say(pull, '/docwren review');
  expect([anchors(pull), pull.answers.length]).toEqual([['a.py:1', 'b.py:1'], 1]);
});

it('dismisses for good the suggestions that `ignore` names or replies to, but not for a stranger', async () => {
  const change = Object.fromEntries(
    ['one', 'two', 'lib/three', 'four'].map((at) => [`${at}.py`, python(`${at.slice(-3)}_rows`)]),
  );
  const { pull } = await service.reviewed({}, change);
  const on = (path: string) => pull.reviewComments.find((comment) => comment.path === path)?.id ?? 0;
  const reply = await pull.remark('maintainer', '/docwren ignore', on('one.py'));
  await pull.remark('stranger', '/docwren ignore', on('four.py'));
  for (const argument of ['two_rows', 'lib', 'absent']) await pull.say('maintainer', `/docwren ignore ${argument}`);
  await service.outcomes();
  expect(reply.reactions).toEqual(['eyes', '+1']);
  expect(texts(pull.answers)).toEqual([expect.stringContaining('No suggestion in this pull request matches absent')]);

  const next = await pull.repository.openPull(change);
  await service.outcomes();
  expect(anchors(next)).toEqual(['four.py:1']);
});

it("gives help, and limits each person's commands with one word of it", async () => {
  const { pull } = await service.reviewed({}, { 'a.py': python('first') }, { draft: true });
  await pull.say('maintainer', '/docwren reveiw');
  for (let count = 0; count < COMMANDS_AN_HOUR; count++) await pull.say('maintainer', '/docwren help');
  await service.outcomes();
  const answers = texts(pull.answers);
  expect(answers).toHaveLength(COMMANDS_AN_HOUR + 1);
  expect([answers[0], answers.at(-1)]).toEqual([
    expect.stringMatching(/no command reveiw.*\/summarize PATH/s),
    expect.stringContaining('commands an hour'),
  ]);

  const calls = service.github.calls.filter((call) => !call.includes('deliveries')).length;
  expect(await say(pull, '/summarize')).toEqual(['too-many-commands']);
  expect(service.github.calls.filter((call) => !call.includes('deliveries'))).toHaveLength(calls);
  pull.repository.collaborators.ann = 'admin';
  await pull.say('ann', '/docwren');
  expect(await service.outcomes()).toEqual(['answered']);
});
