import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { beforeAll, expect, it } from 'vitest';
import { REPORT_CHANNEL } from '../../src/jobs/pull/review.ts';
import type { SuggestReport } from '../../src/review/index.ts';
import { Harness, SETTINGS } from './harness.ts';
import { docwren } from './process.ts';
import { python } from './samples.ts';

const service = new Harness();

/** Each function's sentence is given this confidence. The default threshold is 0.7. */
const CONFIDENCE = { apple: 0.58, berry: 0.62, lemon: 0.73, mango: 0.78, peach: 0.82 };
const CHANGE = Object.fromEntries(Object.keys(CONFIDENCE).map((name) => [`${name}.py`, python(name)]));
const logOdds = (chance: number) => Math.log(chance / (1 - chance));
const leans = new Map<string, number>();

beforeAll(async () => {
  const note = (report: unknown) => {
    for (const { symbol, confidence } of (report as SuggestReport).suggestions) {
      leans.set(symbol, logOdds(CONFIDENCE[symbol as keyof typeof CONFIDENCE]) - logOdds(confidence));
    }
  };
  subscribe(REPORT_CHANNEL, note);
  service.script = () => ({ lean: 0 });
  await service.reviewed({ [SETTINGS]: 'minConfidence: 0\n' }, CHANGE);
  unsubscribe(REPORT_CHANNEL, note);
});

interface Past {
  fate: string;
  count: number;
  pulls?: number;
  daysAgo?: number;
  reason?: string;
}

/** The functions that get a suggestion in a repository with this past. */
async function suggestedAfter(past: Past[], settings = '') {
  const repository = service.github.createRepository({ [SETTINGS]: settings });
  await service.outcomes();
  await service.sql(`INSERT INTO docwren.repositories VALUES (${repository.id}, 0) ON CONFLICT DO NOTHING`);
  for (const [at, { fate, count, pulls = 10, daysAgo = 1, reason = 'missing' }] of past.entries()) {
    await service.sql(`INSERT INTO docwren.receptions
      SELECT ${repository.id}, 100 + n % ${pulls}, '${at}-' || n, now() - interval '${daysAgo} days', '${reason}', '${fate}', 0, 0, false
      FROM generate_series(1, ${count}) AS n`);
  }
  service.script = ({ name }) => ({ lean: leans.get(name ?? '') });
  const pull = await repository.openPull(CHANGE);
  await service.outcomes();
  return { id: repository.id, names: pull.reviewComments.map(({ path }) => path.replace('.py', '')).sort() };
}

const USUAL = ['lemon', 'mango', 'peach'];

it.each<[string, Past[], string[]]>([
  ['all were taken', [{ fate: 'taken', count: 30 }], ['berry', ...USUAL]],
  ['all were left', [{ fate: 'left', count: 30 }], ['peach']],
  [
    'most were edited',
    [
      { fate: 'edited', count: 24 },
      { fate: 'left', count: 6 },
    ],
    ['mango', 'peach'],
  ],
  [
    'the latest were taken',
    [
      { fate: 'left', count: 300, daysAgo: 9 },
      { fate: 'taken', count: 100 },
    ],
    ['berry', ...USUAL],
  ],
  ['few pull requests were merged', [{ fate: 'left', count: 60, pulls: 4 }], USUAL],
  [
    'too few count',
    [
      { fate: 'left', count: 29 },
      { fate: 'moot', count: 30 },
      { fate: 'left', count: 30, reason: 'stale' },
      { fate: 'left', count: 30, daysAgo: 181 },
    ],
    USUAL,
  ],
])('suggests by what maintainers did, when %s', async (_, past, names) => {
  expect((await suggestedAfter(past)).names).toEqual(names);
});

it('lets a minConfidence in the settings win, and shows the threshold in stats', async () => {
  const { id, names } = await suggestedAfter([{ fate: 'left', count: 40 }], 'minConfidence: 0.7\n');
  expect(names).toEqual(USUAL);

  const { stdout } = await docwren(['stats'], service.home, { DATABASE_URL: service.postgres.url }).ended;
  expect(stdout).toContain(`repository ${id}: 0.10 above the default, from 40 suggestions\n`);
  const { thresholds } = (await (await fetch(`${service.url}/stats`)).json()) as { thresholds: unknown[] };
  expect(thresholds).toContainEqual({ shift: 0.1, suggestions: 40 });
});
