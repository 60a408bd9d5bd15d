import { readFile, writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { Argument, Command } from 'commander';
import { shippedFile } from '../../model-runner/adapters/shipped.ts';
import { confidenceOf } from '../../model-runner/confidence/calibration.ts';
import { type Evidence, MODEL_IDS, type ModelId } from '../../model-runner/protocol.ts';
import { rougeL } from '../../src/eval/rouge.ts';
import type { Row } from '../../src/eval/rows.ts';
import { mean } from '../../src/eval/statistics.ts';
import { groupBy } from '../../src/review/group-by.ts';
import { readManifest } from '../corpus/manifest.ts';
import { fitCalibration } from './fit.ts';

/** A summary is close to the author's from this ROUGE-L. */
const CLOSE = 40;
const BANDS = 5;

const command = new Command('npm run calibrate --')
  .description("Fits a model's confidence to its output on validation projects, and writes it to model-runner/trained.")
  .addArgument(new Argument('<model>', 'the backbone').choices(MODEL_IDS))
  .argument('<files...>', 'what `npm run bench:summaries -- --save` wrote')
  .parse();
const [model, ...files] = command.args as [ModelId, ...string[]];

const { projects } = await readManifest(fileURLToPath(new URL('../corpus/manifest.yaml', import.meta.url)));
const validation = new Set(projects.flatMap(({ repo, split }) => (split === 'validation' ? repo : [])));
const lines = (await Promise.all(files.map((file) => readFile(file, 'utf8')))).join('').trim().split('\n');
const cases = lines
  .map((line): { row: Row; prediction: string; evidence: Evidence } => JSON.parse(line))
  .filter(({ row }) => validation.has(row.repo ?? ''))
  .map(({ row, prediction, evidence }) => ({
    repo: row.repo,
    evidence,
    isGood: rougeL(prediction, [row.summary]) >= CLOSE,
  }));
const byProject = groupBy(cases, ({ repo }) => repo);
if (byProject.size < 2) command.error("Give rows of at least two of the corpus's validation projects.");

const heldOut = [...byProject].flatMap(([repo, own]) => {
  const others = fitCalibration(cases.filter((each) => each.repo !== repo));
  return own.map(({ evidence, isGood }) => ({ confidence: confidenceOf(evidence, others), isGood }));
});
const bands = groupBy(
  heldOut.toSorted((a, b) => a.confidence - b.confidence),
  ({ confidence }) => `from ${(Math.floor(confidence * BANDS) / BANDS).toFixed(1)}`,
);
console.log(`${cases.length} rows of ${byProject.size} projects, each under a fit to the other projects:`);
const rounded = (value: number) => Number(value.toPrecision(3));
const bandRow = (some: typeof heldOut) => ({
  rows: some.length,
  confidence: rounded(mean(some.map(({ confidence }) => confidence))),
  close: rounded(mean(some.map(({ isGood }) => Number(isGood)))),
});
console.table(Object.fromEntries([...bands].map(([band, some]) => [band, bandRow(some)])));

const file = shippedFile(model);
const shipped = { ...JSON.parse(await readFile(file, 'utf8')), calibration: fitCalibration(cases) };
await writeFile(
  file,
  `${JSON.stringify(shipped, (_, value) => (typeof value === 'number' ? rounded(value) : value), 2)}\n`,
);
