import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { MODEL_IDS, type ModelId } from '../../model-runner/protocol.ts';
import { writeWhole } from '../../model-runner/write-whole.ts';
import { PROMPT_VERSION } from '../../src/review/write/prompt.ts';
import { type Encoding, type Example, encodingOf, toExample } from '../../src/tuning/example.ts';
import { lot, sortedBy } from '../../src/tuning/lots.ts';
import { obtainCorpus, readSplit } from '../corpus/read.ts';
import { type CorpusRow, DEFAULT_FOLDER, SPLITS } from '../corpus/row.ts';
import { obtainPrepared } from '../examples/backbone.ts';
import { trainingOrder } from '../examples/sample.ts';
import { reported } from '../reported.ts';

const SEED = 1;
/** How many tokens of masked code are read, with the fence's. The same for all, so that length tells nothing. */
const MASKED_TOKENS = 22;
/** At least this many more, so that those are all code. */
const CLOSING_TOKENS = 20;

const options = new Command('npm run transfer-examples --')
  .description("Writes two languages' short functions as token ids, with no references, for head transfer.")
  .requiredOption('--out <folder>')
  .requiredOption('--languages <names...>')
  .requiredOption('--tokens <n>', "the most that a symbol's own part of the prompt may take", Number)
  .requiredOption('--rows <n>', 'the most from each split of each language', Number)
  .option('--corpus <folder>', 'what `npm run corpus` wrote', DEFAULT_FOLDER)
  .addOption(new Option('--model <model>', 'the backbone').choices(MODEL_IDS).default(MODEL_IDS[0]))
  .parse()
  .opts<{ out: string; languages: string[]; tokens: number; rows: number; corpus: string; model: ModelId }>();

await reported(async () => {
  const { shippable } = await obtainCorpus(options.corpus);
  const backbone = await obtainPrepared(options.model);
  const encoding = await encodingOf(options.model, backbone);

  await mkdir(options.out, { recursive: true });
  const write = (name: string, examples: Example[]) =>
    writeWhole(join(options.out, `${name}.jsonl`), examples.map((example) => `${JSON.stringify(example)}\n`).join(''));
  for (const split of SPLITS) {
    const rows = (await readSplit(options.corpus, split)).filter(
      ({ kind }) => kind === 'function' || kind === 'method',
    );
    for (const language of options.languages) {
      const own = rows.filter((row) => row.language === language);
      // Held-out rows are drawn blind, since the order of training looks at the summary.
      const blind = sortedBy(own, ({ id }) => lot(SEED, id));
      const short = split === 'train' ? trainingOrder(own.filter(isShort), SEED) : blind.filter(isShort);
      await write(
        `${language}-${split}`,
        firstOf(short, (row) => shortExample(row, encoding)),
      );
      if (split === 'train')
        await write(
          `${language}-masked`,
          firstOf(blind, (row) => maskedExample(row, encoding)),
        );
    }
  }
  const made = { version: 1, promptVersion: PROMPT_VERSION, shippable, backbone, stops: stopTokens(encoding) };
  await writeWhole(join(options.out, 'examples.json'), JSON.stringify(made));
});

/** A cheap first cut: code has fewer than four characters to the token. */
function isShort({ code }: CorpusRow): boolean {
  return code.replace(/\s+/g, ' ').length <= 4 * options.tokens;
}

/** With no two alike, or a classifier would be scored on what it was fitted on. */
function firstOf(rows: CorpusRow[], exampleOf: (row: CorpusRow) => Example | null): Example[] {
  const examples = new Map<string, Example>();
  for (const row of rows) {
    const example = exampleOf(row);
    if (example && examples.set(example.tokens.join(), example).size === options.rows) break;
  }
  return [...examples.values()];
}

function shortExample(row: CorpusRow, encoding: Encoding): Example | null {
  const example = toExample({ ...row, fields: [] }, [], encoding, SEED);
  return example && example.segments.length < options.tokens ? example : null;
}

/** A piece of a function's later half, with no names, keywords or layout. On plain code, every head scores near 1. */
function maskedExample(row: CorpusRow, encoding: Encoding): Example | null {
  const masked = row.code
    .replace(/(\/\/|#).*/g, '')
    .replace(/(["']).*?\1|[\w$]+/g, 'x')
    .replace(/[{};:\s]+/g, ' ');
  const code = masked.slice(masked.length / 2).trim();
  const example = toExample({ ...row, language: '', name: null, code, fields: [] }, [], encoding, SEED);
  if (!example || example.segments.length < MASKED_TOKENS + CLOSING_TOKENS) return null;
  const prompt = example.prompt - 1 - example.segments.length + MASKED_TOKENS;
  const segments = example.segments.slice(0, MASKED_TOKENS - 1);
  return { ...example, tokens: example.tokens.slice(0, prompt), prompt, scored: [], segments };
}

/** Those that end a summary wherever they come. */
function stopTokens({ tokenizer }: Encoding): number[] {
  return [...tokenizer.controlTokens, ...tokenizer.encode('\n', 1), ...tokenizer.encode('\n\n', 1)];
}
