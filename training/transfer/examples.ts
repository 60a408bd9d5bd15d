import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import type { ModelId } from '../../model-runner/protocol.ts';
import { writeWhole } from '../../model-runner/write-whole.ts';
import { PROMPT_VERSION } from '../../src/review/write/prompt.ts';
import { TUNABLE } from '../../src/tuning/base.ts';
import { type Encoding, type Example, encodingOf, toExample } from '../../src/tuning/example.ts';
import { lot, sortedBy } from '../../src/tuning/lots.ts';
import { obtainCorpus, readSplit } from '../corpus/read.ts';
import { type CorpusRow, DEFAULT_FOLDER, SPLITS } from '../corpus/row.ts';
import { obtainBackbone } from '../examples/backbone.ts';
import { trainingOrder } from '../examples/sample.ts';
import { reported } from '../reported.ts';

const SEED = 1;

const options = new Command('npm run transfer-examples --')
  .description("Writes two languages' short functions as token ids, with no references, for head transfer.")
  .requiredOption('--out <folder>')
  .requiredOption('--languages <names...>')
  .requiredOption('--tokens <n>', "the most that a symbol's own part of the prompt may take", Number)
  .requiredOption('--rows <n>', 'the most from each split of each language', Number)
  .option('--corpus <folder>', 'what `npm run corpus` wrote', DEFAULT_FOLDER)
  .addOption(new Option('--model <model>', 'the backbone').choices(TUNABLE).default('135m'))
  .parse()
  .opts<{ out: string; languages: string[]; tokens: number; rows: number; corpus: string; model: ModelId }>();

await reported(async () => {
  const { shippable } = await obtainCorpus(options.corpus);
  const backbone = await obtainBackbone(options.model);
  const encoding = await encodingOf(options.model, backbone);

  await mkdir(options.out, { recursive: true });
  for (const split of SPLITS) {
    const rows = (await readSplit(options.corpus, split)).filter(isShortFunction);
    for (const language of options.languages) {
      const own = rows.filter((row) => row.language === language);
      // Held-out rows are drawn blind, since the order of training looks at the summary.
      const ordered = split === 'train' ? trainingOrder(own, SEED) : sortedBy(own, ({ id }) => lot(SEED, id));
      const lines = examplesOf(ordered, encoding).map((example) => `${JSON.stringify(example)}\n`);
      await writeWhole(join(options.out, `${language}-${split}.jsonl`), lines.join(''));
    }
  }
  const made = { version: 1, promptVersion: PROMPT_VERSION, shippable, backbone, stops: stopTokens(encoding) };
  await writeWhole(join(options.out, 'examples.json'), JSON.stringify(made));
});

/** A cheap first cut: code has fewer than four characters to the token. */
function isShortFunction({ kind, code }: CorpusRow): boolean {
  return (kind === 'function' || kind === 'method') && code.replace(/\s+/g, ' ').length <= 4 * options.tokens;
}

function examplesOf(rows: CorpusRow[], encoding: Encoding): Example[] {
  const examples: Example[] = [];
  for (const row of rows) {
    const example = toExample({ ...row, fields: [] }, [], encoding, SEED);
    if (example && example.segments.length < options.tokens && examples.push(example) === options.rows) break;
  }
  return examples;
}

/** Those that end a summary wherever they come. */
function stopTokens({ tokenizer }: Encoding): number[] {
  return [...tokenizer.controlTokens, ...tokenizer.encode('\n', 1), ...tokenizer.encode('\n\n', 1)];
}
