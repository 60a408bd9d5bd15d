import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Sidecar } from '../../src/languages/index.ts';
import { sql } from '../../src/languages/sql/index.ts';
import { MemoryTree } from './support.ts';

const PROJECT = {
  'dbt_project.yml': 'name: shop\nvars:\n  shop:\n    people: "{{ ref(\'users\') }}"\n',
  'models/docs.md': '{% docs total %}In cents.{% enddocs %}',
  'models/sources.yml': `sources:
  - name: raw
    tables:
      - name: orders
        columns:
          - { name: id, description: Order id. }
          - { name: user_id, description: Buyer. }
          - { name: total, description: '{{ doc("total") }}' }
          - { name: at, description: Time of sale. }
          - { name: note, description: TODO }
models:
  - name: users
    columns:
      - { name: id, description: User id. }
      - { name: key, description: The primary key. }
      - { name: user_id, description: Account. }
`,
  'models/orders.sql': "select id, user_id, total, at, note from {{ source('raw', 'orders') }}",
  'models/users.sql': 'select id, key, user_id from somewhere',
  'models/loop.sql': "select * from {{ ref('it') }}",
};
const [ORDERS, USERS] = ["{{ ref('orders') }}", "{{ ref('users') }}"];

/** Each column's upstream words, `computed`, or null. */
async function traced(query: string) {
  const tree = new MemoryTree({ ...PROJECT, 'models/it.sql': query });
  const columns = await (sql.sidecar as Sidecar).trace('models/it.sql', tree);
  return Object.fromEntries(
    columns.map(({ name, origin }) => [name, origin?.kind === 'described' ? origin.words : (origin?.kind ?? null)]),
  );
}

test.each<[string, string, Record<string, string | null>]>([
  ['a rename, through a model with no entry', `select total as cents from ${ORDERS}`, { cents: 'In cents.' }],
  ['a placeholder', `select note from ${ORDERS}`, { note: null }],
  [
    'CTEs and stars',
    `with a as (select id oid, total from ${ORDERS}), b as (select a.* from a) select * from b`,
    { oid: 'Order id.', total: 'In cents.' },
  ],
  [
    'the side of a join',
    `select u.id, o.id as order_id from ${ORDERS} o left join ${USERS} as u on u.id = o.user_id`,
    { id: 'User id.', order_id: 'Order id.' },
  ],
  ['a name that both sides have', `select id from ${ORDERS}, ${USERS}`, { id: null }],
  ['USING', `select user_id from ${ORDERS} join ${USERS} using (user_id)`, { user_id: 'Buyer.' }],
  ["another table's key", `select u.key from ${ORDERS} o join ${USERS} u on true`, { key: null }],
  [
    'a star with exceptions',
    `select * except (user_id, at, note) replace (total / 100 as total) from ${ORDERS}`,
    { id: 'Order id.', total: 'computed' },
  ],
  ['casts', `select cast(id as text) as id, at::date as day from ${ORDERS}`, { id: 'Order id.', day: 'computed' }],
  ['an aggregate under the old name', `select sum(total) as total from ${ORDERS}`, { total: 'computed' }],
  [
    'a union, by place',
    `select id, total from ${ORDERS} union all select id, null as nothing from ${USERS}`,
    { id: null, total: 'In cents.' },
  ],
  [
    'branches that disagree',
    `select total, {% if x %} id {% else %} user_id {% endif %} as who from ${ORDERS}`,
    { total: 'In cents.', who: null },
  ],
  ['a variable', "select id from {{ var('people') }}", { id: 'User id.' }],
  [
    'dbt_utils.star',
    `select {{ dbt_utils.star(ref('users'), except=['key', 'user_id']) }} from ${USERS}`,
    { id: 'User id.' },
  ],
  ["another package's model", "select id from {{ ref('other', 'users') }}", { id: null }],
  ['a FROM that a template fills', 'select id from {% for t in tables %}{% endfor %}', { id: null }],
  ['a cycle', "select id from {{ ref('loop') }}", { id: null }],
])('lineage: %s', async (_, query, expected) => {
  expect(await traced(query)).toEqual(expected);
});

test('a query that is broken in any way still gives an answer', async () => {
  const words = `select from with as on using join left union all by name except replace rename distinct cast null
    where a id o.id o.* * , . ( ) [ ] :: 1 "q"`.split(/\s+/);
  const tags = [ORDERS, '{{ m() }}', "{{ dbt_utils.star(ref('users')) }}", '{% if x %}', '{% else %}', '{% endif %}'];
  const pieces = fc.array(fc.constantFrom(...words, ...tags), { maxLength: 14 });
  const start = fc.constantFrom('', 'select', 'select * from', 'select * except', 'with a as (');
  await fc.assert(
    fc.asyncProperty(start, pieces, async (first, rest) => {
      expect(await traced([first, ...rest].join(' '))).toBeTypeOf('object');
    }),
    { numRuns: 300 },
  );
});
