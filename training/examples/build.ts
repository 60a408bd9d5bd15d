import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { ENCODER_ID, type Runner } from '../../model-runner/protocol.ts';
import { writeWhole } from '../../model-runner/write-whole.ts';
import { UserError } from '../../src/errors.ts';
import { embedMissing, Recall } from '../../src/memory/index.ts';
import { groupBy } from '../../src/review/group-by.ts';
import { PROMPT_VERSION } from '../../src/review/write/prompt.ts';
import { type Encoding, type Example, FORMAT_VERSION, toExample } from '../../src/tuning/example.ts';
import { fromLines } from '../corpus/read.ts';
import { type CorpusRow, rowsFile } from '../corpus/row.ts';
import { chooseReferences, drawFor, needsRecall } from './references.ts';
import { memoryFor, trainingOrder } from './sample.ts';

export interface Recipe {
  corpus: string;
  split: 'train' | 'validation';
  count: number;
  seed: number;
  references: boolean;
}

export interface Tools {
  runner: Pick<Runner, 'embed'>;
  encoding: Encoding;
  log(line: string): void;
}

/** Returns a file of examples in the corpus's folder. Each project's are saved as they are made, and made only once. */
export async function buildExamples(recipe: Recipe, tools: Tools): Promise<string> {
  const { corpus, split, count, seed, references } = recipe;
  const packed = await readFile(rowsFile(corpus, split));
  const inputs = [FORMAT_VERSION, PROMPT_VERSION, ENCODER_ID, hash('sha1', packed), seed, references];
  const parts = join(corpus, 'examples', `${split}-${count}-${hash('sha1', inputs.join()).slice(0, 12)}`);
  const file = `${parts}.jsonl`;
  if (existsSync(file)) return file;

  const rows = fromLines<CorpusRow>(gunzipSync(packed));
  const sample: CorpusRow[] = [];
  for (const row of trainingOrder(rows, seed)) {
    if (toExample(row, [], tools.encoding, seed) && sample.push(row) === count) break;
  }
  if (sample.length === 0) throw new UserError(`The corpus has no ${split} rows.`, 'Add projects to that split.');

  await mkdir(parts, { recursive: true });
  const projects = [...groupBy(sample, ({ repo }) => repo)];
  const examples = new Map<string, Example>();
  for (const [index, [repo, sampled]] of projects.entries()) {
    const part = join(parts, hash('sha1', repo));
    if (!existsSync(part)) {
      await writeWhole(part, asLines(await projectExamples(sampled, rows, recipe, tools)));
      tools.log(`[${index + 1}/${projects.length}] ${repo}: ${sampled.length} for ${split}`);
    }
    for (const example of fromLines<Example>(await readFile(part))) examples.set(example.id, example);
  }
  await writeWhole(file, asLines(sample.map(({ id }) => examples.get(id))));
  await rm(parts, { recursive: true });
  return file;
}

async function projectExamples(sampled: CorpusRow[], rows: CorpusRow[], recipe: Recipe, tools: Tools) {
  const { seed, references } = recipe;
  const isOwn = ({ repo }: CorpusRow) => repo === sampled[0]?.repo;
  const drawOf = (row: CorpusRow) => (references ? drawFor(row, seed) : 'none');
  const asking = sampled.filter((row) => needsRecall(drawOf(row)));
  const recalled = await recallFor(asking, memoryFor(asking, rows.filter(isOwn), seed), tools.runner);
  const strangers = groupBy(
    rows.filter((row) => !isOwn(row)),
    ({ language }) => language,
  );
  return sampled.map((row) => {
    const candidates = { recalled: recalled.get(row) ?? [], strangers: strangers.get(row.language) ?? [] };
    const shown = chooseReferences(row, drawOf(row), candidates, seed);
    // Its references may make it too long.
    return toExample(row, shown, tools.encoding, seed) ?? toExample(row, [], tools.encoding, seed);
  });
}

async function recallFor(rows: CorpusRow[], memory: CorpusRow[], runner: Pick<Runner, 'embed'>) {
  if (rows.length === 0) return new Map<CorpusRow, CorpusRow[]>();
  const vectors = new Map();
  const summaries = memory.map(({ summary }) => summary);
  await embedMissing(vectors, summaries, runner);
  const queries = rows.map((row) => ({ subject: row, isSelf: (entry: CorpusRow) => entry === row }));
  const found = await new Recall(memory, vectors, runner).find(queries);
  return new Map(rows.map((row, index) => [row, found[index] ?? []]));
}

function asLines(items: unknown[]): string {
  return items.map((item) => `${JSON.stringify(item)}\n`).join('');
}
