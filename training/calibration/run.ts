import { readFile, writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { Argument, Command } from 'commander';
import { shippedFile } from '../../model-runner/adapters/shipped.ts';
import { confidenceOf } from '../../model-runner/confidence/calibration.ts';
import { type Evidence, MODEL_IDS, type ModelId } from '../../model-runner/protocol.ts';
import type { Row } from '../../src/eval/rows.ts';
import { mean } from '../../src/eval/statistics.ts';
import { groupBy } from '../../src/review/group-by.ts';
import { repeatsName } from '../../src/review/verify/plain.ts';
import { readManifest } from '../corpus/manifest.ts';
import { labelKey, readLabels } from './labels.ts';
import { fitCalibration } from './regression.ts';

const BANDS = 5;
const THRESHOLDS = [0, 0.5, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85];

const command = new Command('npm run calibrate --')
  .description("Fits a model's confidence to its output on validation projects, and writes it to model-runner/trained.")
  .addArgument(new Argument('<model>', 'the backbone').choices(MODEL_IDS))
  .argument('<files...>', 'what `npm run bench:summaries -- --save` wrote')
  .option('--unlabelled <file>', 'write the rows that labels.json lacks here, for a reader')
  .parse();
const [model, ...files] = command.args as [ModelId, ...string[]];

const { projects } = await readManifest(fileURLToPath(new URL('../corpus/manifest.yaml', import.meta.url)));
const validation = new Set(projects.flatMap(({ repo, split }) => (split === 'validation' ? repo : [])));
const labels = await readLabels();
const lines = (await Promise.all(files.map((file) => readFile(file, 'utf8')))).join('').trim().split('\n');
const all = lines
  .map((line): { row: Row; prediction: string; evidence: Evidence } => JSON.parse(line))
  // A summary taken from a twin has no evidence.
  .filter(({ row, evidence }) => evidence && validation.has(row.repo ?? ''))
  .map(({ row, prediction, evidence }) => {
    const key = labelKey(row.id, prediction);
    return { key, row, prediction, evidence, label: labels.get(key), isGood: labels.get(key) === 'true' };
  });
const cases = all.filter(({ label }) => label);
const { unlabelled } = command.opts<{ unlabelled?: string }>();
if (unlabelled) {
  const unread = all.filter(({ label }) => !label);
  await writeFile(
    unlabelled,
    unread.map(({ key, row, prediction }) => `${JSON.stringify({ key, row, prediction })}\n`),
  );
}
const byProject = groupBy(cases, ({ row }) => row.repo);
if (byProject.size < 2 || cases.length < all.length) {
  command.error(
    `${cases.length} of ${all.length} rows have labels, in ${byProject.size} validation projects. Label all, in two projects or more: --unlabelled lists them.`,
  );
}

const heldOut = [...byProject].flatMap(([repo, own]) => {
  const others = fitCalibration(cases.filter(({ row }) => row.repo !== repo));
  return own.map((each) => ({ ...each, confidence: confidenceOf(each.evidence, others) }));
});
const rounded = (value: number) => Number(value.toPrecision(3));
const tally = (some: typeof heldOut) => ({
  rows: some.length,
  confidence: rounded(mean(some.map(({ confidence }) => confidence))),
  ...Object.fromEntries([...groupBy(some, ({ label }) => label)].map(([label, { length }]) => [label, length])),
});
const bands = groupBy(
  heldOut.toSorted((a, b) => a.confidence - b.confidence),
  ({ confidence }) => `from ${(Math.floor(confidence * BANDS) / BANDS).toFixed(1)}`,
);
console.log(`${cases.length} rows of ${byProject.size} projects, each under a fit to the other projects:`);
console.table(Object.fromEntries([...bands].map(([band, some]) => [band, tally(some)])));
console.log('What each minConfidence lets through, less copies and what only repeats the name:');
const worthy = heldOut.filter(
  ({ row, prediction, evidence }) => !evidence.copied && !repeatsName(prediction, [row.name]),
);
console.table(THRESHOLDS.map((least) => ({ least, ...tally(worthy.filter(({ confidence }) => confidence >= least)) })));

const file = shippedFile(model);
const shipped = { ...JSON.parse(await readFile(file, 'utf8')), calibration: fitCalibration(cases) };
await writeFile(
  file,
  `${JSON.stringify(shipped, (_, value) => (typeof value === 'number' ? rounded(value) : value), 2)}\n`,
);
