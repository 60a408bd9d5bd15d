import { resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { bleu } from '../../src/eval/bleu.ts';
import { meteor } from '../../src/eval/meteor.ts';
import { rougeL } from '../../src/eval/rouge.ts';
import { intervalOf } from '../../src/eval/statistics.ts';
import { Project } from '../support/project.ts';
import { SURE, UNSURE } from '../support/scripted-writer.ts';

const row = (id: string, repo: string, summary: string) =>
  JSON.stringify({ id, repo, language: 'python', code: `def ${id}( :`, summary });

test('scores agree with values worked by hand', () => {
  expect(bleu('Sum the prices.', ['sum the prices .'])).toBeCloseTo(100);
  expect(bleu('', ['anything'])).toBe(0);
  // Precisions 2/3, 2/3, 1/2 and 1/1; the reference is one token longer.
  expect(bleu('a b x', ['a b c d'])).toBeCloseTo(100 * (2 / 9) ** 0.25 * Math.exp(1 - 5 / 4));
  expect(bleu('a_b', ['x y z w', 'a _ b'])).toBeCloseTo(100);
  expect(rougeL('a x c', ['a b c d'])).toBeCloseTo((100 * 4) / 7);
  // Three of four words match three of five, one of them by its stem, in two chunks.
  expect(meteor('sums the x prices', ['summing the prices y z', 'none'])).toBeCloseTo(
    (300 / 4.9) * (1 - 0.5 * (2 / 3) ** 3),
  );
  expect(meteor('', ['anything'])).toBe(0);
});

test("the interval of a coin's mean is two standard errors wide on each side", () => {
  const [low, high] = intervalOf(Array.from({ length: 400 }, (_, at) => at % 2));
  expect([low * 10, high * 10]).toEqual([expect.closeTo(4.51, 1), expect.closeTo(5.49, 1)]);
});

test('recall stays within a repository and leaves out the row itself, and no row is left unanswered', async () => {
  const rows = [row('a', 'one', 'First words.'), row('b', 'one', 'Second words.'), row('c', 'two', 'Third words.')];
  const files = { 'rows.jsonl': `\uFEFF${rows.join('\r\n\r\n')}\r\n`, 'memory.jsonl.gz': gzipSync(rows.join('\n')) };
  const project = await Project.create({}, files, ({ references }) => ({
    text: references[0]?.summary ?? 'Holds the goods.',
    lean: references[0] ? SURE.lean : UNSURE.lean,
  }));
  const report = await project.json('eval', 'rows.jsonl', '--memory', 'memory.jsonl.gz', '--register', 'question');
  expect(report.rows).toMatchObject([
    { id: 'a', prediction: 'Second words.', confidence: expect.closeTo(1) },
    { id: 'b', prediction: 'First words.', confidence: expect.closeTo(1) },
    { id: 'c', prediction: 'Holds the goods.', confidence: expect.closeTo(0) },
  ]);
  // The scripted encoder counts shared words: one of two, twice, and then none.
  expect(report.scores.similarity).toBeCloseTo(100 / 3);
  expect(Object.keys(report.intervals)).toEqual(['bleu', 'meteor', 'rougeL', 'similarity']);
  expect(project.writer.tasks.map(({ register }) => register)).toEqual(['question', 'question', 'question']);
  expect((await project.json('eval', 'rows.jsonl', '--limit', '1')).rows).toMatchObject([
    { prediction: 'Holds the goods.' },
  ]);
});

test.each([
  [`${row('a', 'one', 'Words.')}\n{oops`, [], /line 2: not JSON/],
  ['{"id": 1, "language": "go", "code": ""}', [], /line 1: "summary"/],
  ['\n', [], /holds no rows/],
  [gzipSync(row('a', 'one', 'Words.')).subarray(0, 30), [], /Cannot read rows.jsonl/],
  [row('a', 'one', 'Words.'), ['--predictions', 'constructor'], /no prediction named/],
  [row('a', 'one', 'Words.'), ['--limit', '0'], /whole number/],
])('bad rows are refused (%#)', async (content, args, message) => {
  const project = await Project.create({}, { 'rows.jsonl': content });
  expect(await project.run('eval', 'rows.jsonl', ...args)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(message),
  });
});

// The benchmarks are under their own licences, so they are not in this repository.
const data = process.env.DOCWREN_BENCHMARKS;
describe.runIf(data)('published predictions get their published scores', () => {
  test.each([
    ['codexglue/python_test_1000', 'codex-10shot', '20.76'],
    ['codexglue/php_test_1000', 'codex-10shot', '26.63'],
    ['codenn_sql/eval_3refs', 'codenn', '18.41'],
    ['smartdoc/test', 'smartdoc', '47.74'],
  ])('%s, %s', async (file, system, expected) => {
    const project = await Project.create({});
    const { scores } = await project.json('eval', resolve(`${data}/${file}.jsonl.gz`), '--predictions', system);
    expect(scores.bleu.toFixed(2)).toBe(expected);
  });
});

test("a Go row's summary opens with its name, as a suggestion's would", async () => {
  const rows = ['go', 'java'].map((language) =>
    JSON.stringify({ id: language, language, name: 'Cart.Total', code: '', summary: 'Words.' }),
  );
  const project = await Project.create({}, { 'rows.jsonl': rows.join('\n') }, () => 'Sums the prices.');
  expect((await project.json('eval', 'rows.jsonl')).rows).toMatchObject([
    { prediction: 'Total sums the prices.' },
    { prediction: 'Sums the prices.' },
  ]);
});
