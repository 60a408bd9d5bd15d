import { expect, test } from 'vitest';
import { Project } from '../support/project.ts';
import { type Script, UNSURE } from '../support/scripted-writer.ts';

const STAGING = `version: 2
models:
  - name: stg_orders
    description: One row an order.
    columns:
      - name: id
        description: The order's number.
      - name: total
        description: '{{ doc("total") }}'
      - name: placed_at
        description: When it was placed.
`;
const BASE = {
  'dbt_project.yml': 'name: shop\n',
  'models/docs.md': '{% docs total %}The price in cents.{% enddocs %}\n',
  'models/staging/schema.yml': STAGING,
  'models/staging/stg_orders.sql': 'select id, total, placed_at from raw.orders\n',
};
const [MODEL, SCHEMA] = ['models/marts/orders.sql', 'models/marts/schema.yml'];
const selecting = (list: string) => `with o as (select * from {{ ref('stg_orders') }})\nselect ${list} from o\n`;
const ENTRY = `models:
  - name: orders
    description: Orders, for reports.
    columns:
      - name: order_id # The key.
        data_tests: [unique]
`;
const script: Script = ({ name }) => (name === 'orders' ? 'One row for each order.' : 'The price in whole dollars.');

test('a new model gets its summary and its columns in one edit, and only once', async () => {
  const change = { [MODEL]: selecting('id as order_id, total, total / 100 as dollars') };
  const project = await Project.create(BASE, change, script);
  expect((await project.suggest('--write')).suggestions).toMatchObject([
    {
      detail: "Describes 3 columns: 2 as described upstream, and `dollars` in a language model's words.",
      reference: { path: 'models/staging/schema.yml', line: 6, symbol: 'stg_orders.id' },
    },
  ]);
  expect(project.read('models/marts/orders.yml')).toBe(`version: 2

models:
  - name: orders
    description: One row for each order.
    columns:
      - name: order_id
        description: The order's number.
      - name: total
        description: '{{ doc("total") }}'
      - name: dollars
        description: The price in whole dollars.
`);
  expect(project.writer.tasks.at(-1)?.code).toBe('-- total: The price in cents.\ntotal / 100 as dollars');
  expect((await project.suggest()).suggestions).toEqual([]);
});

test('what is unsure is left out, and what is copied stays', async () => {
  const project = await Project.create(BASE, { [MODEL]: selecting('total, total / 100 as dollars') }, () => UNSURE);
  expect((await project.suggest('--write')).suggestions).toMatchObject([{ summary: '', confidence: 1 }]);
  expect(project.read('models/marts/orders.yml')).toBe(
    `version: 2\n\nmodels:\n  - name: orders\n    columns:\n      - name: total\n        description: '{{ doc("total") }}'\n`,
  );
});

test.each(['\n', '\r\n'])('a change answers for its own columns, and a path for all (%j)', async (ending) => {
  const inEnding = (text: string) => text.replaceAll('\n', ending);
  const project = await Project.create(
    { ...BASE, [SCHEMA]: inEnding(ENTRY), [MODEL]: selecting('id as order_id') },
    { [MODEL]: selecting('id as order_id, placed_at') },
  );
  const added = '      - name: placed_at\n        description: When it was placed.\n';
  expect((await project.suggest('--write')).suggestions).toMatchObject([{ reason: 'missing', completes: true }]);
  expect(project.read(SCHEMA)).toBe(inEnding(ENTRY + added));
  await project.suggest('models/marts', '--write');
  expect(project.read(SCHEMA)).toBe(
    inEnding(ENTRY.replace('key.\n', "key.\n        description: The order's number.\n") + added),
  );
  expect(project.writer.requests).toEqual([]);
});

test.each(['\n', '\r\n'])('a column in braces is described on its own line (%j)', async (ending) => {
  const entry = (own: string, column: string) =>
    `models:\n  - name: orders\n${own}    columns:\n      - { name: id, data_type: int${column} } # Key.\n`.replaceAll(
      '\n',
      ending,
    );
  const project = await Project.create(BASE, { [MODEL]: selecting('id'), [SCHEMA]: entry('', '') }, script);
  await project.suggest('--write');
  expect(project.read(SCHEMA)).toBe(
    entry('    description: One row for each order.\n', `, description: "The order's number."`),
  );
});

test('a renamed column is repaired, and not described twice', async () => {
  const schema = ENTRY.replace('data_tests: [unique]', 'description: Its number.').replace(' # The key.', '');
  const project = await Project.create(
    { ...BASE, [SCHEMA]: schema, [MODEL]: selecting('id as order_id') },
    { [MODEL]: selecting('id as order_number') },
  );
  await project.suggest('--write');
  expect(project.read(SCHEMA)).toBe(schema.replace('order_id', 'order_number'));
});

test('a layer that describes no columns gets none from a change', async () => {
  const names = ['orders', 'a', 'b', 'c'];
  const project = await Project.create(
    {
      ...BASE,
      ...Object.fromEntries(names.map((name) => [`models/marts/${name}.sql`, selecting('id')])),
      [SCHEMA]: `models:\n${names.map((name) => `  - name: ${name}\n    description: Some orders.\n`).join('')}`,
    },
    { [MODEL]: selecting('id, total') },
  );
  expect(await project.outcomes()).toEqual({});
  expect(await project.outcomes(MODEL)).toEqual({ orders: 'suggested' });
});
