// Scores `docwren eval` on a seeded sample of each project, with the project's other rows as memory, beside copying the
// BM25 neighbour's summary on the same rows.
//   npm run bench:summaries -- ROWS... [--per-project 50] [--seed 1] [--model 360m] [--adapter FILE] [--save FILE]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { bleu } from '../src/eval/bleu.ts';
import type { EvalReport } from '../src/eval/evaluate.ts';
import { type Row, readRows } from '../src/eval/rows.ts';
import { digestOf } from '../src/languages/identity.ts';
import { Bm25 } from '../src/memory/bm25.ts';
import { wordsOf } from '../src/memory/words.ts';
import { groupBy } from '../src/review/group-by.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    'per-project': { type: 'string', default: '50' },
    seed: { type: 'string', default: '1' },
    model: { type: 'string', default: '360m' },
    adapter: { type: 'string' },
    save: { type: 'string' },
  },
});

const memory = (await Promise.all(positionals.map((file) => readRows(file)))).flat();
const projects = groupBy(memory, ({ repo }) => repo);
const lot = (row: Row) => digestOf([values.seed, row.id]);
const sample = [...projects.values()].flatMap((rows) =>
  rows.toSorted((a, b) => (lot(a) < lot(b) ? -1 : 1)).slice(0, Number(values['per-project'])),
);

const report = evaluate();
const results = sample.map((row, index) => {
  const { prediction = '', confidence = 0 } = report.rows[index] ?? {};
  return {
    row,
    prediction,
    confidence,
    docwren: bleu(prediction, [row.summary]),
    copy: bleu(neighbourOf(row), [row.summary]),
  };
});
if (values.save) writeFileSync(values.save, asLines(results));

const mean = (numbers: number[]) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;
const scores = (some: typeof results) => ({
  rows: some.length,
  docwren: Number(mean(some.map(({ docwren }) => docwren)).toFixed(2)),
  copy: Number(mean(some.map(({ copy }) => copy)).toFixed(2)),
});
const byConfidence = results.toSorted((a, b) => b.confidence - a.confidence);
console.table({
  ...Object.fromEntries([...groupBy(results, ({ row }) => row.repo)].map(([repo, some]) => [repo, scores(some)])),
  'more confident half': scores(byConfidence.slice(0, results.length >> 1)),
  'less confident half': scores(byConfidence.slice(results.length >> 1)),
  all: scores(results),
});
const gains = results.map(({ docwren, copy }) => docwren - copy);
const gain = mean(gains);
const margin = 1.96 * Math.sqrt(mean(gains.map((each) => (each - gain) ** 2)) / (gains.length - 1));
console.log(`Gain over copying: ${gain.toFixed(2)} ± ${margin.toFixed(2)} (95%, paired)`);

function evaluate(): EvalReport {
  const folder = mkdtempSync(join(tmpdir(), 'docwren-bench-'));
  try {
    const [rows, remembered] = [join(folder, 'rows.jsonl'), join(folder, 'memory.jsonl')];
    writeFileSync(rows, asLines(sample));
    writeFileSync(remembered, asLines(memory));
    const args = [
      'dist/src/cli/main.js',
      'eval',
      rows,
      '--memory',
      remembered,
      '--model',
      values.model,
      ...(values.adapter ? ['--adapter', values.adapter] : []),
      '--format',
      'json',
    ];
    return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function neighbourOf(row: Row): string {
  const others = projects.get(row.repo)?.filter((other) => other !== row) ?? [];
  const similarity = new Bm25(others.map(({ code }) => wordsOf(code))).scores(wordsOf(row.code));
  return others[similarity.indexOf(Math.max(...similarity))]?.summary ?? '';
}

function asLines(items: unknown[]): string {
  return items.map((item) => `${JSON.stringify(item)}\n`).join('');
}
