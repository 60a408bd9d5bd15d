import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parse as parseYaml } from 'yaml';
import type { Sidecar } from '../../src/languages/index.ts';
import { sql } from '../../src/languages/sql/index.ts';
import { apply, MemoryTree, only, parse } from './support.ts';

const sidecar = sql.sidecar as Sidecar;
const MODEL = "{{- config(materialized='table') -}}\nselect * from {{ ref('raw') }}\n";
const SCHEMA = 'models/schema.yml';

function project(files: Record<string, string>): MemoryTree {
  return new MemoryTree({ 'dbt_project.yml': 'name: shop\n', ...files });
}

async function attached(files: Record<string, string>, path = 'models/orders.sql') {
  return (await sidecar.attach(parse(MODEL, path), project(files))).symbols;
}

function editsFor(files: Record<string, string>, summaries: Record<string, string> = { orders: 'One row an order.' }) {
  const requests = Object.entries(summaries).map(([name, summary]) => {
    return { path: `models/${name}.sql`, symbol: { ...only(MODEL), name }, summary };
  });
  return sidecar.edits(project(files), requests);
}

describe('attaching descriptions', () => {
  it('makes a model with no place for a comment', async () => {
    expect(await attached({})).toMatchObject([
      { kind: 'model', name: 'orders', doc: null, slot: null, facts: ['Reads raw'] },
    ]);
  });

  it('finds a description in any folder', async () => {
    const [model] = await attached({
      'models/a/b.yaml': 'models:\n  - name: orders\n    description: >\n      One\n      row.\n\n',
    });
    expect(model?.doc).toEqual({ path: 'models/a/b.yaml', startLine: 3, endLine: 5, text: 'One row.' });
  });

  it('follows doc()', async () => {
    const [model] = await attached({
      [SCHEMA]: `models:\n  - name: orders\n    description: '{{ doc("orders") }}'\n`,
      'models/docs.md': '{% docs other %}No.{% enddocs %}\n{% docs orders %}\nOne row.\n{% enddocs %}\n',
    });
    expect(model?.doc).toEqual({ path: 'models/docs.md', startLine: 2, endLine: 4, text: 'One row.' });
  });

  it.each([
    ['a doc() from a package', `models:\n  - name: orders\n    description: "{{ doc('pkg', 'x') }}"\n`, 'orders'],
    ['an anchor', 'base: &base\n  description: Shared.\nmodels:\n  - name: orders\n    <<: *base\n', 'orders'],
    ['a version', 'models:\n  - name: orders\n    description: All.\n    versions:\n      - v: 2\n', 'orders_v2'],
  ])('leaves a model described through %s', async (_, yaml, name) => {
    expect((await attached({ [SCHEMA]: yaml }, `models/${name}.sql`))[0]?.doc).not.toBeNull();
    expect(await editsFor({ [SCHEMA]: yaml }, { [name]: 'New.' })).toEqual([null]);
  });

  it('follows model-paths, in a project below the root', async () => {
    const files = { 'wh/dbt_project.yml': 'model-paths: ["./src/"]\n' };
    expect((await attached(files, 'wh/src/a/orders.sql'))[0]?.kind).toBe('model');
    expect((await attached(files, 'wh/models/orders.sql'))[0]?.kind).toBe('query');
  });

  it.each(['macros/a.sql', 'tests/a.sql', 'snapshots/a.sql', 'target/run/a.sql', 'dbt_packages/p/models/a.sql'])(
    'finds nothing to describe in %s',
    async (path) => expect(await attached({ 'dbt_packages/p/dbt_project.yml': '' }, path)).toEqual([]),
  );
});

describe('writing descriptions', () => {
  it.each([
    [
      'below the name',
      'models:\n  - name: orders # core\n    tests: []\n',
      'models:\n  - name: orders # core\n    description: One row an order.\n    tests: []\n',
    ],
    [
      'into an empty one',
      'models:\n- description: ""  # later\n  name: orders\n',
      'models:\n- description: One row an order.  # later\n  name: orders\n',
    ],
    [
      'with CRLF and no final newline',
      'models:\r\n  - name: orders',
      'models:\r\n  - name: orders\r\n    description: One row an order.',
    ],
    [
      "as a new item, in the file's own layout",
      'models:\n\n-   name: a\n    description: "A."\n\n# Sources\nsources: []\n',
      'models:\n\n-   name: a\n    description: "A."\n\n-   name: orders\n    description: "One row an order."\n\n# Sources\nsources: []\n',
    ],
  ])('writes %s', async (_, before, after) => {
    const [edit] = await editsFor({ [SCHEMA]: before });
    expect(edit?.path).toBe(SCHEMA);
    expect(apply(before, edit ? [edit] : [])).toBe(after);
  });

  it.each([{}, { [SCHEMA]: 'sources: []\n' }, { 'models/c.yml': 'models:\n  - name: c\n' }])(
    'gives each model its own new file beside %j',
    async (files) => {
      const text = (name: string) => `version: 2\n\nmodels:\n  - name: ${name}\n    description: About ${name}.\n`;
      expect(await editsFor(files as Record<string, string>, { a: 'About a.', b: 'About b.' })).toEqual([
        { path: 'models/a.yml', line: 1, deleteLines: 0, text: text('a') },
        { path: 'models/b.yml', line: 1, deleteLines: 0, text: text('b') },
      ]);
    },
  );

  it.each([
    ['is in flow style', 'models: [{name: orders}]\n'],
    ['does not parse, and so may hold the model', 'models:\n  - name: [\n'],
    ['copies the item', 'models:\n  - &o\n    name: orders\n  - <<: *o\n    name: other\n'],
  ])('gives up when the YAML %s', async (_, yaml) => expect(await editsFor({ [SCHEMA]: yaml })).toEqual([null]));

  it('gives valid YAML, changed only in descriptions, for any text and any subset of the edits', async () => {
    const pieces = [
      '{{',
      '}}',
      '{%',
      '%}',
      '{#',
      ': ',
      ' #',
      '"',
      "'",
      '\\',
      '\n',
      '- ',
      'yes',
      '1:30',
      '*a',
      'é',
      '\u0085',
      '=',
    ];
    const summary = fc.array(fc.constantFrom(...pieces, 'word ')).map((parts) => `${parts.join('')}=`);
    const body = fc.constantFrom(
      [],
      ['description:'],
      ["description: ''"],
      ['tags: [a] # note'],
      ['meta:', '  x: |+', '    kept', ''],
    );
    const layout = fc.record({
      indent: fc.constantFrom('', '  ', '    '),
      ending: fc.constantFrom('\n', '\r\n'),
      tail: fc.constantFrom([], [''], ['# end', ''], ['sources: []', '']),
    });
    const model = fc.record({ summary, body: fc.option(body), applied: fc.boolean() });

    const property = fc.asyncProperty(
      layout,
      body,
      fc.array(model, { maxLength: 5 }),
      async ({ indent, ending, tail }, first, models) => {
        const item = (name: string, lines: readonly string[]) => [
          `${indent}- name: ${name}`,
          ...lines.map((line) => line && `${indent}  ${line}`),
        ];
        const items = models.flatMap(({ body }, index) => (body ? item(`m${index}`, body) : []));
        const before = ['# Shop', 'models:', ...item('first', first), ...items, ...tail].join(ending);
        const edits = await editsFor(
          { [SCHEMA]: before },
          Object.fromEntries(models.map(({ summary }, index) => [`m${index}`, summary])),
        );
        expect(edits.map((edit) => edit?.path)).toEqual(models.map(() => SCHEMA));

        const after = apply(
          before,
          edits.flatMap((edit, index) => (edit && models[index]?.applied ? edit : [])),
        );
        const read = (text: string) => {
          const { models, ...rest } = parseYaml(text, { version: '1.1' });
          return { ...rest, ...Object.fromEntries(models.map((entry: { name: string }) => [entry.name, entry])) };
        };
        const [expected, actual] = [read(before), read(after)];
        models.forEach(({ summary, applied }, index) => {
          if (!applied) return;
          const name = `m${index}`;
          const { description } = actual[name];
          expect(description.replace(/\s/g, '')).toBe(summary.replace(/[\s\u0085]/g, ''));
          expect(description).not.toMatch(/\{[{%#]|[}%#]\}/);
          expected[name] = { ...expected[name], name, description };
        });
        expect(actual).toEqual(expected);
        expect(after.replaceAll(ending, '')).not.toMatch(/[\r\n]/);
        expect(after.match(/# (?:Shop|note|end)/g)).toEqual(before.match(/# (?:Shop|note|end)/g));
      },
    );
    await fc.assert(property, { seed: 6, numRuns: 200 });
  });
});
