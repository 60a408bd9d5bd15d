import { hash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { encodeChat } from '../../model-runner/generation/chat.ts';
import type { Runner } from '../../model-runner/protocol.ts';
import { snapshotFolder } from '../../model-runner/weights/source-files.ts';
import { openModel } from '../../src/model/index.ts';
import { draftOf } from '../../src/review/candidate.ts';
import { writeSentences } from '../../src/review/sentences.ts';
import { PROMPT_VERSION } from '../../src/review/write/prompt.ts';
import { sourceOf } from '../../src/tuning/base.ts';
import { bleuClass, type Encoding, type Example, encodingOf, toExample } from '../../src/tuning/example.ts';
import { type CorpusRow, type DescribedField, rowsFile } from '../../training/corpus/row.ts';
import { buildExamples } from '../../training/examples/build.ts';
import { chooseReferences, drawFor } from '../../training/examples/references.ts';
import { trainingOrder } from '../../training/examples/sample.ts';
import { prepareTestModels } from '../support/models.ts';
import { ScriptedWriter } from '../support/scripted-writer.ts';

let encoding: Encoding;

beforeAll(async () => {
  const { DOCWREN_MODELS } = await prepareTestModels();
  encoding = await encodingOf('135m', snapshotFolder(DOCWREN_MODELS, await sourceOf('135m')));
});

const rowOf = (id: string, given: Partial<CorpusRow> = {}): CorpusRow => ({
  id,
  language: 'python',
  repo: 'shop',
  path: 'shop/cart.py',
  name: id,
  kind: 'function',
  code: `def ${id}(items, rate):\n    if rate < 0:\n        raise ValueError(rate)`,
  related: [],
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
const exampleOf = (row: CorpusRow, shown: CorpusRow[] = [], seed = 1) =>
  toExample(row, shown, encoding, seed) as Example;

/** The replies that count in the loss, each with the token that ends its turn. */
function written({ tokens, scored }: Example): string {
  const { tokenizer } = encoding;
  const end = tokenizer.controlToken('<|im_end|>');
  return scored.map((at) => (tokens[at] === end ? '|' : tokenizer.decode(tokens.slice(at, at + 1)))).join('');
}

describe('an example', () => {
  it('is what the product sends a model that writes those words', async () => {
    const row = rowOf('total', { fields: fields.slice(0, 1) });
    const writer = new ScriptedWriter(() => row.summary);
    writer.helps = (summary) => summary === 'Open a connection';
    const draft = { ...draftOf(row, []), references: references.slice(1), minConfidence: 0 };
    const asked = row.fields.map((field) => ({ ...field, description: null }));
    const model = openModel(writer, { model: '135m' });
    await writeSentences({ model, settings: { decoding: 'greedy' } }, [draft], () => asked);
    const sent = writer.requests
      .flatMap(({ tasks }) => tasks)
      .map(({ messages }) => encodeChat(messages, encoding.template, encoding.tokenizer).tokens);

    const [plain, referenced] = [exampleOf(row), exampleOf(row, references.slice(1))];
    expect(written(plain)).toBe('Sum the prices of the items.|The tax rate.|');
    expect(written(referenced)).toBe('Sum the prices of the items.|');
    const prompts = [plain, referenced].flatMap(({ tokens, scored }) =>
      scored.filter((at) => !scored.includes(at - 1)).map((at) => tokens.slice(0, at)),
    );
    expect(new Set(prompts.map(String))).toEqual(new Set(sent.map(String)));
  });

  it('teaches each of its fields in turn, by the seed', () => {
    const replies = Array.from({ length: 20 }, (_, seed) => written(exampleOf(rowOf('total', { fields }), [], seed)));
    expect(new Set(replies.map((reply) => reply.split('|')[1]))).toEqual(
      new Set(['The tax rate.', 'The total.', 'If the rate is negative.']),
    );
  });

  it("marks each reference's tokens and class, and none of the summary's", () => {
    const { tokens, prompt, segments, classes } = exampleOf(rowOf('total'), references);
    const judged = tokens.slice(prompt - 1 - segments.length, prompt - 1);
    const textOf = (segment: number) => encoding.tokenizer.decode(judged.filter((_, at) => segments[at] === segment));
    expect(textOf(0)).toMatch(/^\n.*\n- `near`: Sum the prices of the items.$/);
    expect(textOf(1)).toBe('\n- `far`: Open a connection');
    expect(textOf(3)).toMatch(/^```python\ndef total.*`total`.\nassistant$/s);
    expect(classes).toEqual([5, 0]);
    expect(bleuClass('Sum the weights of all boxes.', 'Sum the prices of the items.')).toBe(3);
  });

  it('holds nothing that the runner could not write, nor the name that opens a Go comment', () => {
    const total = (given: Partial<CorpusRow>) => exampleOf(rowOf('Total', given));
    const long = 'word '.repeat(80);
    expect(total({ summary: long })).toBeNull();
    expect(total({ code: '1'.repeat(2000) })).toBeNull();
    expect(written(total({ summary: 'Sum.', fields: [field('parameter', 'rate', long)] }))).toBe('Sum.|');
    expect(written(total({ language: 'go', summary: 'Total sums them.' }))).toBe('Sums them.|');
    expect(written(total({ language: 'go', summary: 'Total is a sum' }))).toBe('A sum.|');
  });

  it('changes only with PROMPT_VERSION or the format of examples', () => {
    const long = 'word '.repeat(400);
    const rows = [
      rowOf('total', { fields }),
      rowOf('Total', { language: 'go', summary: 'Total sums them.' }),
      rowOf('query', {
        language: 'sql',
        fields: [field('yields', null, 'A row.'), field('typeParameter', 'T', 'The item.')],
      }),
      rowOf('asked', { language: 'sql', register: 'question' }),
      rowOf(long, { code: 'def f():\n    return 1' }),
    ];
    const lent = [...references, rowOf(long, { summary: long })];
    const tokens = rows.flatMap((row) => [[], lent].map((some) => exampleOf(row, some).tokens));
    expect([PROMPT_VERSION, hash('sha1', JSON.stringify(tokens))]).toEqual([
      2,
      '121b19f2214b618928987dcec8ae86fcf28796f5',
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
    const file = await buildExamples(recipe, { runner, encoding, log: () => {} });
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
      const lenders = encoding.tokenizer.decode(tokens.slice(0, prompt)).match(/(?<=Sum up )\w+/g) ?? [];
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
