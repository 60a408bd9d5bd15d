import { hash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { KvCache } from '../../model-runner/inference/kv-cache.ts';
import { Tokenizer } from '../../model-runner/inference/tokenizer.ts';
import type { TunedDecoder } from '../../model-runner/inference/tuned-decoder.ts';
import type { Runner } from '../../model-runner/protocol.ts';
import { readShippedGraph } from '../../model-runner/weights/manifest.ts';
import { snapshotFolder } from '../../model-runner/weights/source-files.ts';
import { runDialogues, slotsFor } from '../../model-runner/writing/batch.ts';
import { buildPrompt, PROMPT_VERSION } from '../../model-runner/writing/prompt.ts';
import { bleuClass, type Example, toExample } from '../../src/tuning/example.ts';
import { type CorpusRow, type DescribedField, rowsFile } from '../../training/corpus/row.ts';
import { buildExamples } from '../../training/examples/build.ts';
import { chooseReferences, drawFor } from '../../training/examples/references.ts';
import { trainingOrder } from '../../training/examples/sample.ts';
import { prepareTestModels } from '../support/models.ts';

let tokenizer: Tokenizer;

beforeAll(async () => {
  const { source } = (await readShippedGraph('135m', 'rotated')).manifest;
  tokenizer = await Tokenizer.load(snapshotFolder((await prepareTestModels()).DOCWREN_MODELS, source));
});

const rowOf = (id: string, given: Partial<CorpusRow> = {}): CorpusRow => ({
  id,
  language: 'python',
  repo: 'shop',
  path: 'shop/cart.py',
  name: id,
  kind: 'function',
  code: `def ${id}(items, rate):\n    if rate < 0:\n        raise ValueError(rate)`,
  facts: [],
  register: 'statement',
  summary: 'Sum the prices of the items.',
  fields: [],
  quality: 1,
  ...given,
});
const many = (count: number, repo: string, given: Partial<CorpusRow> = {}) =>
  Array.from({ length: count }, (_, at) => rowOf(`${repo}${at}`, { repo, quality: at / count, ...given }));
const field = (kind: DescribedField['kind'], name: string | null, description: string) => ({
  kind,
  name,
  type: null,
  description,
});
const fields = [
  field('parameter', 'rate', 'the tax rate'),
  field('returns', null, 'The total.'),
  field('throws', 'ValueError', 'if the rate is negative'),
];
const references = [rowOf('near'), rowOf('far', { summary: 'Open a connection' })];
const written = ({ tokens, scored }: Example) => tokenizer.decode(scored.map((at) => tokens[at] as number));

describe('an example', () => {
  it('is what the writer feeds a model that writes those words', async () => {
    const row = rowOf('total', { fields });
    const example = toExample(row, references, tokenizer, 1) as Example;
    expect(written(example)).toBe(
      ' Sum the prices of the items.\n The tax rate.\n The total.\n If the rate is negative.\n',
    );

    const prompt = buildPrompt({ ...row, references, opening: null }, tokenizer);
    const cache = new KvCache({ layers: 0, kvHeads: 0, headSize: 0 }, 1, slotsFor(prompt.dialogue));
    const shape = { vocabulary: 49152 };
    const fed: number[] = [];
    const asked: number[] = [];
    const read = async (tokens: number[], wanted: number[]) => {
      const start = cache.lengths[0] as number;
      fed.length = start;
      cache.lengths[0] = fed.push(...tokens);
      const logits = new Float32Array(wanted.length * shape.vocabulary);
      for (const [index, at] of wanted.entries()) {
        const length = start + at + 1;
        // What follows a wrong guess is not looked at.
        if (fed.slice(0, length).every((token, place) => token === example.tokens[place])) asked.push(length);
        logits[index * shape.vocabulary + (example.tokens[length] as number)] = 30;
      }
      return logits;
    };
    const parrot: Pick<TunedDecoder, 'open' | 'step'> = {
      open: (_cache, _row, tokens) => read(tokens.slice(0, -1), []).then(() => []),
      step: (_cache, _row, tokens, _readings, wanted = []) => read(tokens.flat(), wanted.flat()),
    };
    await runDialogues({ ...parrot, backbone: { tokenizer, shape } } as TunedDecoder, cache, [prompt], 'greedy');
    expect(fed.slice(0, cache.lengths[0])).toEqual(example.tokens.slice(0, -1));
    expect(asked).toEqual(example.scored);
  });

  it("marks each reference's tokens and class, and none of the summary's", () => {
    const { tokens, prompt, segments, classes } = toExample(rowOf('total'), references, tokenizer, 1) as Example;
    const judged = tokens.slice(prompt - 1 - segments.length, prompt - 1);
    const textOf = (segment: number) => tokenizer.decode(judged.filter((_, at) => segments[at] === segment));
    expect(textOf(0)).toMatch(/^File: cart.py\nName: near\n.*\nSummary: Sum the prices of the items.\n\n$/);
    expect(textOf(1)).toMatch(/^File: cart.py\nName: far\n.*\nSummary: Open a connection\n\n$/);
    expect(textOf(3)).toMatch(/^File: cart.py\nName: total\n.*\nSummary$/);
    expect(classes).toEqual([5, 0]);
    expect(bleuClass('Sum the weights of all boxes.', 'Sum the prices of the items.')).toBe(3);
  });

  it('holds nothing that the runner could not write, and does not score an opening', () => {
    const exampleOf = (given: Partial<CorpusRow>) => toExample(rowOf('Total', given), [], tokenizer, 1) as Example;
    expect(exampleOf({ summary: 'word '.repeat(80) })).toBeNull();
    expect(written(exampleOf({ summary: 'Sum.', fields: [field('parameter', 'rate', 'float')] }))).toBe(' Sum.\n');
    expect(written(exampleOf({ language: 'go', summary: 'Total sums them.' }))).toBe(' sums them.\n');
  });

  it('changes only with PROMPT_VERSION or the format of examples', () => {
    const long = 'word '.repeat(400);
    const rows = [
      rowOf('total', { fields, facts: ['reads orders'] }),
      rowOf('Total', { language: 'go', summary: 'Total sums them.' }),
      rowOf('query', {
        language: 'sql',
        fields: [field('yields', null, 'A row.'), field('typeParameter', 'T', 'The item.')],
      }),
      rowOf('asked', { language: 'sql', register: 'question' }),
      rowOf(long, { path: long, facts: [long] }),
    ];
    const lent = [...references, rowOf(long, { summary: long })];
    const tokens = rows.flatMap((row) => [[], lent].map((some) => toExample(row, some, tokenizer, 1)?.tokens));
    expect([PROMPT_VERSION, hash('sha1', JSON.stringify(tokens))]).toEqual([
      1,
      '16a1cd223a79ec2f28c7cb8c97bdeba904829612',
    ]);
  });
});

describe('the sample', () => {
  it("starts with each project's best rows, and lets no large project or language rule", () => {
    const rows = [...many(900, 'big'), ...many(100, 'small'), ...many(40, 'gem', { language: 'ruby' })];
    const start = trainingOrder(rows, 1).slice(0, 60);
    const of = (repo: string) => start.filter((row) => row.repo === repo);
    expect(['big', 'small', 'gem'].map((repo) => Math.round(of(repo).length / 10))).toEqual([4, 1, 1]);
    expect(
      of('small')
        .slice(0, 3)
        .map(({ id }) => id),
    ).toEqual(['small99', 'small98', 'small97']);
    expect(trainingOrder(rows.toReversed(), 1).slice(0, 60)).toEqual(start);
    expect(trainingOrder(rows, 2).slice(0, 60)).not.toEqual(start);
  });

  it('puts a reference that lends a false name first in a near miss', () => {
    const lender = rowOf('stripe', { summary: 'Sum the prices through Stripe.' });
    const candidates = { recalled: [...many(4, 'plain'), lender], strangers: [] };
    expect(chooseReferences(rowOf('total'), 'nearMiss', candidates, 1)[0]).toBe(lender);
  });
});

describe('building', () => {
  const rows = ['alpha', 'beta', 'gamma'].flatMap((repo) => many(400, repo, { path: null }));

  async function build(corpus: string, embed: (texts: string[]) => void, references = true): Promise<Example[]> {
    const runner = {
      async embed({ texts }) {
        embed(texts);
        return texts.map(() => Float32Array.of(1));
      },
    } as Runner;
    const recipe = { corpus, split: 'train', count: 45, seed: 1, references } as const;
    const file = await buildExamples(recipe, { runner, tokenizer, log: () => {} });
    return readFileSync(file, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  }

  function writeCorpus(): string {
    const folder = mkdtempSync(join(tmpdir(), 'docwren-examples-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const lines = rows.map((row) => JSON.stringify({ ...row, summary: `Sum up ${row.id}.` }));
    writeFileSync(rowsFile(folder, 'train'), gzipSync(lines.join('\n')));
    return folder;
  }

  it('recalls from the same project, never the row itself, and embeds only part of the corpus', async () => {
    const embedded: string[] = [];
    const examples = await build(writeCorpus(), (texts) => embedded.push(...texts));
    const draws = examples.map(({ id, tokens, prompt }) => {
      const row = rows.find((each) => each.id === id) as CorpusRow;
      const lenders = tokenizer.decode(tokens.slice(0, prompt)).match(/(?<=Sum up )\w+/g) ?? [];
      const draw = drawFor(row, 1);
      expect(lenders).not.toContain(id);
      expect(lenders.length > 0).toBe(draw !== 'none');
      for (const lender of lenders) expect(lender.startsWith(row.repo)).toBe(draw !== 'wrongProject');
      return draw;
    });
    expect(new Set(draws).size).toBe(5);
    expect(embedded.length).toBeLessThan(rows.length / 2);
  });

  it('goes on after a failure without redoing a project, to the same result', async () => {
    let unbrokenCalls = 0;
    const unbroken = await build(writeCorpus(), () => unbrokenCalls++);
    const corpus = writeCorpus();
    let calls = 0;
    const failing = () => expect(++calls).toBeLessThan(unbrokenCalls);
    await expect(build(corpus, failing)).rejects.toThrow();
    calls = 0;
    expect(await build(corpus, () => calls++)).toEqual(unbroken);
    expect(calls).toBe(unbrokenCalls / 3);
  });

  it('gives the same rows with no references, for the ablation', async () => {
    const corpus = writeCorpus();
    const bare = await build(corpus, () => expect.unreachable(), false);
    expect(bare.map(({ id }) => id)).toEqual((await build(corpus, () => {})).map(({ id }) => id));
    expect(bare.flatMap(({ classes }) => classes)).toEqual([]);
  });
});
