import { afterAll, describe, expect, test } from 'vitest';
import { Checker } from '../support/drift.ts';

const checker = new Checker();
afterAll(() => checker.parser.close());

const PRICE = 'def net_price(item):\n    return item.price - item.discount * item.count\n';
const renamed = { 'price.py': PRICE.replace('net_price', 'final_price') };
const citing = (comment: string) => `def total(items):\n    """${comment}\n    """\n    return 0\n`;

describe('a declaration that is renamed', () => {
  test.each([
    ['a.py', 'def oldName(x):\n    return x\n', 'b.py', '"""Wraps :func:`oldName`."""\n'],
    [
      'a.js',
      'export function oldName(x) { return x; }\n',
      'b.ts',
      '/** Like {@link oldName}. */\nexport const b = 1;\n',
    ],
    [
      'A.java',
      'class A { int oldName(int x) { return x; } }\n',
      'B.java',
      '/** See {@link A#oldName(int)}. */\nclass B {}\n',
    ],
    ['A.kt', 'fun oldName(x: Int) = x\n', 'B.kt', '/** See [oldName]. */\nclass B\n'],
    [
      'a.go',
      'package a\n\nfunc oldName(x int) int { return x }\n',
      'b.go',
      'package a\n\n// B runs after oldName.\nvar B = 1\n',
    ],
    ['a.rs', 'fn oldName(x: u8) -> u8 { x }\n', 'b.rs', '//! See [`oldName`].\n'],
    ['a.c', '#define oldName 3\n', 'b.h', '#pragma once\n/* At most oldName. */\nint b;\n'],
    ['a.cpp', 'int oldName(int x) { return x; }\n', 'b.cpp', 'int b = 1; // as oldName() does\n'],
    [
      'A.cs',
      'class A { const int oldName = 3; }\n',
      'B.cs',
      '/// <summary>See <see cref="A.oldName"/>.</summary>\nclass B {}\n',
    ],
    ['a.php', '<?php\nfunction oldName($x) { return $x; }\n', 'b.php', '<?php\n# Call oldName() first.\n'],
    ['a.rb', 'def oldName(x)\n  x\nend\n', 'b.rb', '# See {#oldName}.\nB = 1\n'],
    ['A.sol', 'contract A { event oldName(uint x); }\n', 'B.sol', '/// Emits {A-oldName}.\ncontract B {}\n'],
    ['a.sql', 'CREATE VIEW oldName AS SELECT id FROM t;\n', 'b.sql', '-- Feeds oldName.\nCREATE TABLE t (id int);\n'],
    ['a.py', 'oldName = 3\n', 'tests/test_a.py', '# Stays under oldName.\n'],
  ])('in %s is followed into comments elsewhere', async (path, code, other, comment) => {
    const rename = (text: string) => text.replace('oldName', 'newName');
    const { found, repaired, suggestions } = await checker.run(
      { [path]: code, [other]: comment },
      { [path]: rename(code) },
    );
    expect(found).toEqual(['name-renamed oldName']);
    expect(repaired).toEqual({ [other]: rename(comment) });
    expect(suggestions[0]?.drift?.cause).toEqual({ path, line: code.split('oldName')[0]?.split('\n').length });
  });

  test('is followed into a link to its call, though a field keeps its name', async () => {
    const java =
      'class A {\n  int size;\n  /** See {@link #size()} and {@link #size}. */\n  void f() {}\n  int size() { return size + 1; }\n}\n';
    const changed = java.replace('int size()', 'int count()');
    const { repaired } = await checker.run({ 'A.java': java }, { 'A.java': changed });
    expect(repaired['A.java']).toBe(changed.replace('#size()', '#count()'));
  });

  test("is followed into Go's prose by its capital, unless that opens a longer name", async () => {
    const go = 'package a\n\ntype Deliverer interface {\n\tRun(n int) error\n}\n';
    const other = 'package a\n\n// B wraps a Deliverer, as the Deliverer Protocol asks.\nvar B = 1\n';
    const { repaired } = await checker.run(
      { 'a.go': go, 'b.go': other },
      { 'a.go': go.replace('Deliverer', 'Gatherer') },
    );
    expect(repaired).toEqual({ 'b.go': other.replace('a Deliverer', 'a Gatherer') });
  });

  test('is followed among more changed lines than one comparison takes', async () => {
    const file = (name: string) =>
      Array.from({ length: 600 }, (_, at) => `def ${name}_${at}():\n    return ${at}\n`).join('');
    const { repaired } = await checker.run(
      { 'a.py': file('old'), 'b.py': '# See old_599.\n' },
      { 'a.py': file('new') },
    );
    expect(repaired).toEqual({ 'b.py': '# See new_599.\n' });
  });

  test('is followed though a caller has not caught up', async () => {
    const base = { 'price.py': PRICE, 'cart.py': citing('Sum `net_price`.'), 'old.py': 'print(net_price(1))\n' };
    expect((await checker.run(base, renamed)).found).toEqual(['name-renamed net_price']);
  });

  test('under a common word is followed only where its owner is named', async () => {
    const cart = 'class Cart:\n    def total(self):\n        return sum(item.price for item in self.items)\n';
    const other = '# The total is that of Cart.total, not `total` below.\ntotal = 0\n';
    const { repaired } = await checker.run(
      { 'cart.py': cart, 'b.py': other },
      { 'cart.py': cart.replace('total', 'amount') },
    );
    expect(repaired).toEqual({ 'b.py': other.replace('Cart.total', 'Cart.amount') });
  });

  test("takes along the first word of its Go comment, and Go's bare parameter names", async () => {
    const go =
      'package a\n\n// Parse reads buf up to its size. Parse errors are kept.\nfunc Parse(buf []byte, size int) int { return len(buf) + size }\n';
    const changed = go.replace('Parse(buf []byte, size', 'Decode(data []byte, n').replace('(buf) + size', '(data) + n');
    const { repaired } = await checker.run({ 'a.go': go }, { 'a.go': changed });
    expect(repaired['a.go']).toBe(changed.replace('Parse reads buf', 'Decode reads data'));
  });

  test.each([
    'Sum them.\n\n    .. versionchanged:: 2.0\n        Takes no ``net_price``.',
    'Formerly `net_price`.',
    'Reimplemented from `net_price`.',
    'Use it so:\n\n    >>> def net_price(item): pass\n    >>> total(net_price)',
    'See https://example.com/api#net_price.',
    'Like `vendor.net_price`.',
    'Sum the net price.',
  ])('is not cited by %j', async (comment) => {
    expect((await checker.run({ 'price.py': PRICE, 'cart.py': citing(comment) }, renamed)).found).toEqual([]);
  });

  test.each(['format', '__call__'])('leaves `%s` to the supertype or the language', async (name) => {
    const type = (head: string) =>
      `class ${head}:\n    def ${name}(self, row):\n        return str(row.id) + row.tail\n`;
    const base = {
      'a.py': type('Leaf(Base)'),
      'b.py': `# See Leaf.${name}.\n${name === 'format' ? type('Base') : ''}`,
    };
    expect((await checker.run(base, { 'a.py': base['a.py'].replace(name, 'normalize') })).found).toEqual([]);
  });

  test('is left alone where an alias or a namesake remains, or the file is not ours', async () => {
    const base = { 'price.py': PRICE, 'cart.py': citing('Sum `net_price`.') };
    expect((await checker.run(base, { 'price.py': `${renamed['price.py']}net_price = final_price\n` })).found).toEqual(
      [],
    );
    expect((await checker.run({ ...base, 'tax.py': 'def net_price():\n    pass\n' }, renamed)).found).toEqual([]);
    const theirs = {
      'price.py': PRICE,
      'vendor/a.py': '# net_price\n',
      'b.py': '# Generated by x. Do not edit.\n# net_price\n',
    };
    expect((await checker.run(theirs, renamed)).found).toEqual([]);
  });

  test('is not repaired in a released migration, or under the ignore mark', async () => {
    const view = 'CREATE VIEW old_view AS SELECT id FROM t;\n';
    const { found, skipped } = await checker.run(
      {
        'v.sql': view,
        'migrations/001_a.sql': '-- For old_view.\nCREATE TABLE t (id int);\n',
        'b.sql': '-- For old_view. docwren: ignore\nSELECT 1;\n',
      },
      { 'v.sql': view.replace('old', 'new') },
    );
    expect(found).toEqual([]);
    expect(skipped.map(({ reason }) => reason).sort()).toEqual(['ignored', 'migration']);
  });
});

describe('a declaration that is removed', () => {
  const base = { 'price.py': PRICE, 'cart.py': citing('Sum `net_price`.') };

  test('is pointed at, with no edit', async () => {
    const { suggestions } = await checker.run(base, { 'price.py': 'RATE = 2\n' });
    expect(suggestions).toMatchObject([
      {
        path: 'cart.py',
        symbol: 'total',
        edit: null,
        drift: { kind: 'name-removed', location: { line: 2, column: 13, length: 9 } },
      },
    ]);
  });

  test('is not cited by code that is commented out, now or before', async () => {
    const rust = 'fn poll_read(\n    buf: u8,\n) {\n    let n = buf;\n}\n';
    const disabled = rust.replace(/^(?=.)/gm, '// ');
    expect((await checker.run({ 'a.rs': rust, 'b.rs': disabled }, { 'a.rs': disabled })).found).toEqual([]);
  });

  test('is not a variable that became a field with underscores', async () => {
    const c = '/* Swaps from first_arg on. */\nstatic int first_arg;\n';
    const changed = c.replace('static int first_arg;', 'struct state {\n  char *next;\n  long __first_arg[2];\n};');
    expect((await checker.run({ 'a.c': c }, { 'a.c': changed })).found).toEqual([]);
  });

  test('is not one that moved, or is now imported', async () => {
    expect((await checker.run(base, { 'price.py': 'RATE = 2\n', 'net.py': PRICE })).found).toEqual([]);
    expect((await checker.run(base, { 'price.py': 'from shop import net_price\n' })).found).toEqual([]);
  });
});

describe("a function's own comment", () => {
  const save = (comment: string) => `def save(data):\n    """${comment}"""\n    return write_json(data)\n`;
  const swap = async (text: string, more = '') =>
    checker.run({ 'a.py': text }, { 'a.py': text.replace('return write_json', 'return write_yaml') + more });

  test('follows a call that was replaced', async () => {
    const { found, repaired } = await swap(save('Store it using `write_json`.'));
    expect(found).toEqual(['call-replaced write_json']);
    expect(repaired['a.py']).toContain('using `write_yaml`.');
  });

  test('keeps a call that it only compares itself with, or that is now made further down', async () => {
    expect((await swap(save('Like `write_json`, for files.'))).found).toEqual([]);
    expect(
      (await swap(save('Store it using `write_json`.'), '\ndef write_yaml(x):\n    write_json(x)\n')).found,
    ).toEqual([]);
  });

  test('follows a parameter into the comments of its body, and points at it in an example', async () => {
    const text =
      'def f(max_len):\n    """Cut.\n\n    >>> f(max_len=3)\n    """\n    # Keep max_len of them.\n    return rows[:max_len]\n';
    const { repaired, suggestions } = await checker.run(
      { 'a.py': text },
      { 'a.py': text.replace('f(max_len)', 'f(limit)').replace(':max_len', ':limit') },
    );
    expect(repaired['a.py']).toBe(text.replace(/max_len(?!=)/g, 'limit'));
    expect(suggestions[0]).toMatchObject({ edit: null, drift: { location: { line: 4 } } });
  });

  test('keeps a notion that a variable was named after, and a bare word where names are set off', async () => {
    const text =
      'def f(g, data):\n    """Count the cycles `C_4` of `g`, if data is there."""\n    C_4 = cycles(g, data)\n    return C_4\n';
    const changed = text.replace('g, data):', 'g):').replace(/C_4 = .*\n.*/, 'return cycles(g)');
    expect((await checker.run({ 'a.py': text }, { 'a.py': changed })).found).toEqual([]);
  });

  test.each([
    ['sig', 'signature'],
    ['proof', 'proof'],
  ])('where `signature` becomes `%s`, the prose says "%s"', async (name, word) => {
    const go = (parameter: string, cited: string) =>
      `package a\n\n// Verify returns nil if ${cited} is valid.\nfunc Verify(${parameter} []byte) error { return check(${parameter}) }\n`;
    const changed = go(name, 'signature');
    const { repaired } = await checker.run({ 'a.go': go('signature', 'signature') }, { 'a.go': changed });
    expect(repaired['a.go'] ?? changed).toBe(go(name, word));
  });

  test('keeps an English word that was also a parameter', async () => {
    const text = 'def f(name):\n    """Look the name up."""\n    return table[name]\n';
    expect(
      (await checker.run({ 'a.py': text }, { 'a.py': text.replace('(name', '(key').replace('[name', '[key') })).found,
    ).toEqual([]);
  });
});

describe('columns', () => {
  const model =
    "with final as (\n  select\n    id,\n    total as order_total,\n    note\n  from {{ ref('raw') }}\n)\nselect * from final\n";
  const yaml = `version: 2
models:
  - name: orders
    description: One row an order, with its order_total.
    columns:
      - name: id
        tests: [unique]
      - name: order_total
        description: The sum.
      - name: note
        description: Free text.
`;
  const project = { 'dbt_project.yml': 'name: shop\n', 'models/orders.sql': model, 'models/schema.yml': yaml };
  const run = (sql: string) => checker.run(project, { 'models/orders.sql': sql });

  test("a dbt model's YAML follows a column that is renamed or removed", async () => {
    const { repaired } = await run(model.replace('order_total', 'amount'));
    expect(repaired).toEqual({ 'models/schema.yml': yaml.replaceAll('order_total', 'amount') });
    const removed = await run(model.replace(',\n    note', ''));
    expect(removed.repaired).toEqual({ 'models/schema.yml': yaml.slice(0, yaml.indexOf('      - name: note')) });
  });

  test.each(['\n', '\r\n'])('removed entries take the empty lines that part them (%j)', async (ending) => {
    const described = (...names: string[]) =>
      `models:\n  - name: orders\n    columns:\n${names.map((name) => `      - name: ${name}\n        description: Kept.\n`).join('\n')}`.replaceAll(
        '\n',
        ending,
      );
    const { repaired } = await checker.run(
      { ...project, 'models/schema.yml': described('id', 'order_total', 'note') },
      { 'models/orders.sql': model.replace(',\n    total as order_total,\n    note', '') },
    );
    expect(repaired).toEqual({ 'models/schema.yml': described('id') });
  });

  test('an entry that holds tests is pointed at, not edited', async () => {
    expect((await run(model.replace('    id,\n', ''))).suggestions).toMatchObject([
      { edit: null, drift: { location: { path: 'models/schema.yml', line: 6 } } },
    ]);
  });

  test.each(["select * from {{ ref('raw') }}\n", "select id, {{ star(ref('raw')) }} from {{ ref('raw') }}\n"])(
    'columns that %j may imply are not missed',
    async (sql) => expect((await run(sql)).found).toEqual([]),
  );

  test("a view's comment follows its column", async () => {
    const view =
      '-- One row a user, with last_seen.\nCREATE VIEW v AS\nSELECT id,\n  max(at) AS last_seen\nFROM t GROUP BY id;\n';
    const { repaired } = await checker.run({ 'v.sql': view }, { 'v.sql': view.replace('AS last_seen', 'AS seen_at') });
    expect(repaired['v.sql']).toBe(view.replaceAll('last_seen', 'seen_at'));
  });
});
