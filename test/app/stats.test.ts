import { expect, it } from 'vitest';
import type { PullRequest } from '../github-stand-in/index.ts';
import { Harness } from './harness.ts';
import { docwren, metric } from './process.ts';
import { python } from './samples.ts';

const service = new Harness();

const stats = async (...args: string[]) =>
  (await docwren(['stats', ...args], service.home, { DATABASE_URL: service.postgres.url }).ended).stdout;

/** The fate of the suggestion on each file. */
async function fates({ repository, reviewComments }: PullRequest) {
  const rows = await service.sql(
    `SELECT suggestion_id, fate FROM docwren.receptions WHERE repository_id = ${repository.id}`,
  );
  const idOf = (body: string) => JSON.parse(atob(body.split(' ')[2] ?? '')).id;
  return Object.fromEntries(
    reviewComments.map(({ path, body }) => [path, rows.find((row) => row.suggestion_id === idOf(body))?.fate]),
  );
}

const pick = (name: string, doc = 'Take the `pos`-th of `rows`.') =>
  `def pick(rows, ${name}):\n    """${doc}"""\n    return rows[${name}]\n`;
const each = (names: string[], text: (name: string) => string) =>
  Object.fromEntries(names.map((name) => [`${name}.py`, text(name)]));

it('records at the merge what became of each suggestion, and recalls what was merged', async () => {
  const { pull } = await service.reviewed(
    {},
    each(['taken', 'moved', 'edited', 'left', 'dropped'], (name) => python(name)),
  );
  const own = 'Keep the drafts that an editor has passed.';
  await pull.push({
    'taken.py': `import os\n\n\n${python('taken', 'Handle taken with care.')}`.replaceAll('\n', '\r\n'),
    'moved.py': null,
    'elsewhere/moved.py': python('moved', 'Handle moved with care.'),
    'edited.py': python('edited', own),
    'dropped.py': 'LIMIT = 1\n',
  });
  const [first, second] = pull.reviewComments;
  first?.reactions.push('+1', '+1');
  pull.thumbsDown.set(second?.id ?? 0, ['stranger']);
  await pull.resolveThread(first?.id ?? 0);
  await service.outcomes();
  expect(await stats()).toMatch(/^No pull request with a suggestion was merged yet/);

  await pull.merge(new Date(Date.now() - 40 * 86_400_000));
  await service.github.app.deliver(service.lastDelivery);
  await service.outcomes();
  expect(await fates(pull)).toEqual({
    'taken.py': 'taken',
    'moved.py': 'taken',
    'edited.py': 'edited',
    'left.py': 'left',
    'dropped.py': 'moot',
  });

  await pull.repository.openPull({ 'next.py': python('edited_drafts') });
  await service.outcomes();
  expect(service.writer.tasks.at(-1)?.references).toContainEqual(expect.objectContaining({ summary: own }));
});

it('does the same for stale comments, and counts no pull request that was only closed', async () => {
  const names = ['taken', 'edited', 'left', 'undone'];
  const inFile = (name: string, text: string) => `${text.replace('pick', `pick_${name}`)}\n\n${python(name, 'Keep.')}`;
  const base = each(names, (name) => inFile(name, pick('pos')));
  const change = each(names, (name) => inFile(name, pick('index')));
  const { pull } = await service.reviewed(base, change);
  const closed = await pull.repository.openPull(change);
  await pull.push({
    'taken.py': inFile('taken', pick('index', 'Take the `index`-th of `rows`.')),
    'edited.py': inFile('edited', pick('index', 'Take one of `rows`.')),
    'undone.py': base['undone.py'] ?? '',
  });
  await service.outcomes();
  await closed.close();
  await pull.merge();
  await service.outcomes();
  expect(await fates(pull)).toEqual({
    'taken.py': 'taken',
    'edited.py': 'edited',
    'left.py': 'left',
    'undone.py': 'moot',
  });

  expect(await stats()).toBe(`\
         accepted  taken  edited   left   moot  thumbs up  thumbs down  resolved
missing       75%      2       1      1      1          2            1         1
stale         67%      1       1      1      1          0            0         0
all           71%      3       2      2      2          2            1         1
`);
  expect(JSON.parse(await stats('--days', '30', '--format', 'json'))).toMatchObject({
    version: 1,
    missing: { acceptance: null },
    all: { taken: 1, acceptance: 2 / 3 },
  });
  expect(await metric(service.url, 'docwren_acceptance_ratio{reason="missing"}')).toBe(0.75);
  expect(await metric(service.url, 'docwren_merged_suggestions')).toBe(9);
});
