// Scores `docwren eval` on a seeded sample of each project, beside two baselines on the same rows: the BM25 neighbour's
// summary, copied, and the name split into words. Options after a second `--` go to `docwren eval`.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { bleu } from '../src/eval/bleu.ts';
import { type Row, readRows } from '../src/eval/rows.ts';
import type { EvalReport } from '../src/eval/score.ts';
import { intervalOf, mean } from '../src/eval/statistics.ts';
import { digestOf } from '../src/languages/identity.ts';
import { Bm25 } from '../src/memory/bm25.ts';
import { groupBy } from '../src/review/group-by.ts';
import { repeatsName } from '../src/review/verify/plain.ts';
import { bareName, wordsOf } from '../src/text/index.ts';

const end = process.argv.includes('--') ? process.argv.indexOf('--') : process.argv.length;
const command = new Command('npm run bench:summaries --')
  .argument('<rows...>', 'files of rows')
  .option('--per-project <n>', 'rows to draw from each project', Number, 50)
  .option('--rows <n>', 'rows to draw in all, whatever their project', Number)
  .option('--seed <n>', 'of the draw', '1')
  .addOption(
    new Option('--memory <whose>', "the project's other rows, none, or the next project's")
      .choices(['own', 'none', 'foreign'])
      .default('own'),
  )
  .option('--memory-rows <file>', 'take the memory from this file')
  .option('--save <file>', 'keep each row with its prediction')
  .parse(process.argv.slice(0, end));
const options = command.opts<{
  perProject: number;
  rows?: number;
  seed: string;
  memory: 'own' | 'none' | 'foreign';
  memoryRows?: string;
  save?: string;
}>();

const rows = (await Promise.all(command.args.map((file) => readRows(file)))).flat();
const projects = groupBy(rows, ({ repo }) => repo);
const sample = options.rows
  ? draw(rows, options.rows)
  : [...projects.values()].flatMap((some) => draw(some, options.perProject));
const memory = options.memoryRows ? await readRows(options.memoryRows) : memoryOfRows();
const neighbourOf = neighbours();

const report = evaluate();
const results = sample.map((row, index) => {
  const { prediction = '', confidence = 0, evidence } = report.rows[index] ?? {};
  const scoreOf = (text: string) => bleu(text, row.references?.length ? row.references : [row.summary]);
  const name = scoreOf(`${wordsOf(bareName(row.name)).join(' ')}.`);
  return { row, prediction, confidence, evidence, docwren: scoreOf(prediction), copy: scoreOf(neighbourOf(row)), name };
});
if (options.save) writeFileSync(options.save, asLines(results));

const scores = (some: typeof results) => ({
  rows: some.length,
  ...Object.fromEntries(
    (['docwren', 'copy', 'name'] as const).map((by) => [by, Number(mean(some.map((each) => each[by])).toFixed(2))]),
  ),
});
const byConfidence = results.toSorted((a, b) => b.confidence - a.confidence);
const byProject = options.rows ? [] : [...groupBy(results, ({ row }) => row.repo)];
const known = new Set(options.memoryRows ? memory.map(({ summary }) => summary) : []);
const unseen = results.filter(({ row }) => !known.has(row.summary));
console.table({
  ...Object.fromEntries(byProject.map(([repo, some]) => [repo, scores(some)])),
  'more confident half': scores(byConfidence.slice(0, results.length >> 1)),
  'less confident half': scores(byConfidence.slice(results.length >> 1)),
  ...(options.memoryRows && { 'summary not in the memory': scores(unseen) }),
  'says more than the name': scores(results.filter(({ row }) => !repeatsName(row.summary, [row.name]))),
  all: scores(results),
});
const shown = (value: number, interval: number[]) =>
  `${value.toFixed(2)} (${interval.map((bound) => bound.toFixed(2)).join(' to ')})`;
for (const [metric, interval] of Object.entries(report.intervals)) {
  console.log(`${metric}: ${shown(report.scores[metric as 'bleu'], interval)}`);
}
const gains = results.map(({ docwren, copy }) => docwren - copy);
console.log(`Gain in BLEU over copying, paired: ${shown(mean(gains), intervalOf(gains))}`);

function draw(some: Row[], count: number): Row[] {
  const lot = (row: Row) => digestOf([options.seed, row.id]);
  return some.toSorted((a, b) => (lot(a) < lot(b) ? -1 : 1)).slice(0, count);
}

function memoryOfRows(): Row[] {
  if (options.memory !== 'foreign') return options.memory === 'own' ? rows : [];
  const repos = [...projects.keys()];
  if (repos.length < 2) command.error('A foreign memory needs rows of two projects or more.');
  return rows.map((row) => ({ ...row, repo: repos.at(repos.indexOf(row.repo) - 1) ?? null }));
}

function evaluate(): EvalReport {
  const folder = mkdtempSync(join(tmpdir(), 'docwren-bench-'));
  try {
    const saved = (name: string, some: Row[]) => {
      writeFileSync(join(folder, name), asLines(some));
      return join(folder, name);
    };
    const args = [
      ...['dist/src/cli/main.js', 'eval', saved('rows.jsonl', sample), '--format', 'json'],
      ...(memory.length > 0 ? ['--memory', saved('memory.jsonl', memory)] : []),
      ...process.argv.slice(end + 1),
    ];
    return JSON.parse(
      String(execFileSync(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'], maxBuffer: 1 << 28 })),
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Like recall, it searches the row's project less the row itself. */
function neighbours(): (row: Row) => string {
  const remembered = groupBy(memory, ({ repo }) => repo);
  const indexes = new Map(
    [...remembered].map(([repo, some]) => [repo, new Bm25(some.map(({ code }) => wordsOf(code)))]),
  );
  return (row) => {
    const others = remembered.get(row.repo) ?? [];
    const likeness = indexes
      .get(row.repo)
      ?.scores(wordsOf(row.code))
      .map((score, at) => (others[at]?.id === row.id ? -1 : score));
    return others[likeness?.indexOf(likeness.reduce((a, b) => Math.max(a, b))) ?? -1]?.summary ?? '';
  };
}

function asLines(items: unknown[]): string {
  return items.map((item) => `${JSON.stringify(item)}\n`).join('');
}
