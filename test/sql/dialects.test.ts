import { describe, expect, it } from 'vitest';
import { readSource } from '../../src/languages/sql/text/source.ts';
import { SAMPLES } from './samples.ts';
import { documented, only, parse } from './support.ts';

/** For each symbol: its kind, name, parameters, results and lines, and then its facts. */
const EXPECTED: Record<keyof typeof SAMPLES, string[][]> = {
  postgres: [
    ['table Größen() 1-1', 'Has columns id, label and user_id', 'Is keyed by id', 'References users'],
    [
      'view sales.totals() 3-4',
      'Reads orders',
      'Joins customers on id and customer_id',
      'Filters by paid',
      'Groups by name',
      'Computes the sum of amount',
    ],
    [
      'function pay(p_id bigint, p_note text) total numeric(10, 2) 6-12',
      'Updates paid in orders',
      'Reads orders',
      'Filters by id',
      'Calls notify_paid',
    ],
    ['procedure purge(days integer) 14-17', 'Deletes from events', 'Empties staging', 'Filters by age'],
    ['trigger touch() 19-19', 'Runs before insert or update on orders, for each row', 'Calls set_updated_at'],
  ],
  mysql: [
    ['table order() 1-1', 'Has columns id and note', 'Is keyed by id'],
    [
      'view totals() 3-4',
      'Reads order',
      'Joins customers on id and customer_id',
      'Filters by paid',
      'Groups by name',
      'Computes the sum of amount',
    ],
    ['function owed(p_id INT) DECIMAL(10,2) 7-12', 'Reads order', 'Filters by id'],
    ['procedure pay(p_id INT) done BOOL 14-19', 'Inserts into or updates payments'],
    [
      'trigger forget() 22-22',
      'Runs after delete on customers, for each row',
      'Deletes from order',
      'Filters by customer_id',
    ],
  ],
  sqlite: [
    ['table notes() 1-1', 'Has columns id, key and end', 'Is keyed by id'],
    ['view recent() 3-3', 'Reads notes', 'Filters by key', 'Sorts by id (descending)'],
    [
      'trigger log_note() 5-9',
      'Runs after update on notes',
      'Inserts into or updates history',
      'Deletes from drafts',
      'Filters by note_id',
    ],
    ['table search() 11-11'],
  ],
  tsql: [
    ['table dbo.Order Lines() 3-3', 'Has columns Id and Note', 'Is keyed by Id'],
    [
      'view dbo.Totals() 6-8',
      'Reads dbo.Orders',
      'Joins dbo.Customers on Id and CustomerId',
      'Groups by Name',
      'Computes the sum of Amount',
    ],
    [
      'procedure dbo.Pay(Id int, Note nvarchar(50), Rows int) Rows int 10-16',
      'Updates Paid in dbo.Orders',
      'Inserts into dbo.Payments',
      'Filters by Id',
      'Calls dbo.Notify',
    ],
    ['function dbo.Owed(Id int) TABLE 18-18', 'Reads dbo.Orders', 'Filters by Id'],
    [
      'trigger dbo.Audit() 20-21',
      'Runs after insert or update on dbo.Orders',
      'Deletes from dbo.Reminders',
      'Filters by Due',
    ],
  ],
  bigquery: [
    ['table my-project.shop.events() 2-2', 'Has columns id and tags'],
    [
      'view my-project.shop.totals() 4-5',
      'Reads my-project.shop.orders',
      'Joins shop.customers on customer_id',
      'Groups by name',
      'Computes the sum of amount',
    ],
    ['function slug(title STRING, parts ARRAY<STRUCT<a INT64, b INT64>>) STRING 7-9'],
    ['procedure shop.purge(days INT64) 11-16', 'Deletes from shop.events', 'Filters by age'],
  ],
  snowflake: [
    ['table raw.events() 1-1', 'Has columns id and payload'],
    [
      'view totals() 3-4',
      'Reads orders',
      'Joins customers on id and customer_id',
      'Filters by paid',
      'Groups by name',
      'Computes the sum of amount',
    ],
    ['function area(radius FLOAT) FLOAT 6-6', 'Reads constants', 'Computes the maximum of factor'],
    ['procedure purge(days NUMBER) VARCHAR 8-14', 'Deletes from raw.events', 'Filters by age'],
  ],
};

function outline(text: string): string[][] {
  const typed = (items: { name: string | null; type: string | null }[]) =>
    items.map(({ name, type }) => [name, type].filter(Boolean).join(' ')).join(', ');
  return parse(text).symbols.map(({ kind, qualifiedName, parameters, returns, range, traits, facts }) => {
    const parts = [
      kind,
      `${qualifiedName}(${typed(parameters)})`,
      typed(returns),
      `${range.startLine}-${range.endLine}`,
    ];
    return [[...parts, ...traits].filter(Boolean).join(' '), ...facts];
  });
}

describe.each(Object.keys(SAMPLES) as (keyof typeof SAMPLES)[])('%s', (dialect) => {
  const text = SAMPLES[dialect];
  const lower = (rows: string[][]) => rows.map((row) => row.join('; ').toLowerCase());

  it('is recognised', () => expect(readSource(text).dialect).toBe(dialect));

  it('yields its symbols and their facts', () => expect(outline(text)).toEqual(EXPECTED[dialect]));

  it('reads the same in lower case', () =>
    expect(lower(outline(text.toLowerCase()))).toEqual(lower(EXPECTED[dialect])));

  it('reads the same with CRLF and no final newline', () => {
    expect(parse(text.trimEnd().replaceAll('\n', '\r\n'))).toEqual(parse(text));
  });

  it('takes a comment in every slot, and nothing else changes', () => {
    const [before, after] = [parse(text), parse(documented(text))];
    expect(after.symbols.map(({ doc }) => doc?.text)).toEqual(before.symbols.map(() => '-- Says what it does.'));
    expect(after.fingerprint).toBe(before.fingerprint);
    expect(after.symbols.map(({ digest }) => digest)).toEqual(before.symbols.map(({ digest }) => digest));
  });
});

describe('signatures', () => {
  it('reads unnamed, variadic and optional parameters', () => {
    const { parameters, returns, signature } = only(`CREATE FUNCTION f(double precision, text[], varchar(3),
      at timestamp with time zone = now(), VARIADIC rest int[]) RETURNS TABLE (id int, name text) AS $$ $$ LANGUAGE sql;`);
    expect(parameters).toEqual([
      { name: null, type: 'double precision', default: null },
      { name: null, type: 'text[]', default: null },
      { name: null, type: 'varchar(3)', default: null },
      { name: 'at', type: 'timestamp with time zone', default: 'now()', optional: true },
      { name: 'rest', type: 'int[]', default: null, variadic: 'positional' },
    ]);
    expect(returns.map(({ name }) => name)).toEqual(['id', 'name']);
    expect(signature).toMatch(/^CREATE FUNCTION f\(.*varchar\(3\), at .*name text\)$/);
  });

  it('keeps overloads apart, and triggers of one name on two tables', () => {
    const { symbols } = parse(`CREATE FUNCTION f(a int) RETURNS void AS '' LANGUAGE sql;
      CREATE FUNCTION f(a text) RETURNS void AS '' LANGUAGE sql;
      CREATE TRIGGER t AFTER INSERT ON a EXECUTE FUNCTION g();
      CREATE TRIGGER t AFTER INSERT ON b EXECUTE FUNCTION g();`);
    expect(symbols.map(({ key }) => key)).toEqual(['f(int)', 'f(text)', 't(a)', 't(b)']);
    expect(symbols[0]?.returns).toEqual([]);
  });

  it('gives the same digest to a body that differs only in layout, case and comments', () => {
    const digest = (body: string) => only(`CREATE FUNCTION f() RETURNS int AS $$${body}$$ LANGUAGE sql;`).digest;
    expect(digest('select  1 -- one\nfrom t')).toBe(digest('SELECT 1 FROM t'));
    expect(digest('SELECT 2 FROM t')).not.toBe(digest('SELECT 1 FROM t'));
  });
});

describe('queries', () => {
  it.each([
    ['sqlc', '-- name: GetUser :one', 'id = sqlc.arg(id)', 'GetUser'],
    ['sqlc for MySQL', '/* name: GetUser :one */', 'id = @id', 'GetUser'],
    ['yesql', '-- name: get-user', 'id = :id', 'get-user'],
    ['aiosql', '-- name: get_user(id)^', 'id = :id', 'get_user'],
    ['HugSQL', '-- :name get-user :? :1', 'id IN (:v*:id)', 'get-user'],
    ['PgTyped', '/* @name GetUser */', 'id = :id', 'GetUser'],
  ])('reads those of %s, even with no semicolon between them', (_, marker, condition, name) => {
    const query = `${marker}\nSELECT * FROM users WHERE ${condition}\n\n`;
    const { symbols } = parse(query + query.replace('ser', 'sers'));
    expect(symbols).toHaveLength(2);
    expect(symbols[0]).toMatchObject({ kind: 'query', name, doc: null, facts: ['Reads users', 'Filters by id'] });
    expect(symbols[0]?.parameters).toEqual([{ name: 'id', type: null, default: null }]);
  });

  it("names a file's one query after the file", () => {
    expect(only("SET search_path = shop;\nSELECT '{{1},{2}}'::int[] FROM t;")).toMatchObject({
      kind: 'query',
      name: 'report',
    });
  });

  it.each(['SELECT 1; SELECT 2;', "INSERT INTO t VALUES (1, 'a');", 'CREATE INDEX i ON t (a);', '-- nothing', ''])(
    'finds no symbol in %j',
    (text) => expect(parse(text).symbols).toEqual([]),
  );

  it.each(['', 'DELIMITER ;\n'])('tells a subquery from the table that it is named after (%j)', (prefix) => {
    const { facts } = only(
      `${prefix}WITH orders AS (SELECT * FROM orders), big AS (SELECT * FROM orders) SELECT * FROM big`,
    );
    expect(facts).toEqual(['Reads orders']);
  });

  it('reads warehouse syntax that neither grammar takes as it is', () => {
    const { facts } =
      only(`SELECT * EXCEPT (a), SPLIT(b, '.')[SAFE_OFFSET(0)], ARRAY_AGG(c IGNORE NULLS), STRUCT(d AS e),
      FROM t WHERE day > DATE_SUB(today, INTERVAL 1 DAY) AND TRY_CAST(f AS int) > 0
      {{ dbt_utils.group_by(2) }}
      QUALIFY rank() OVER (ORDER BY g) = 1 ORDER BY h`);
    expect(facts).toEqual(['Reads t', 'Filters by day and f', 'Computes the list of c', 'Sorts by h']);
  });

  it('does not take the rows of a COPY for statements', () => {
    const { symbols } = parse(
      "COPY t FROM stdin;\n1\tit's\nCREATE TABLE no (a int);\n\\.\n\\set x 1\nCREATE TABLE yes (a int);",
    );
    expect(symbols.map(({ name }) => name)).toEqual(['yes']);
  });
});

describe('statements that do not parse', () => {
  const traits = (text: string) => parse(text).symbols.map(({ name, traits }) => [name, ...traits]);

  it('marks them, and handles the rest', () => {
    const text =
      "CREATE TABLE a (x jsonb,, y int);\nCREATE TABLE b (x int\nCREATE TABLE c (x int);\nCREATE VIEW d AS SELECT 'x";
    expect(traits(text)).toEqual([['a', 'syntax-error'], ['b', 'syntax-error'], ['c'], ['d', 'syntax-error']]);
  });

  it('still names the tables of a query that no grammar knows', () => {
    const { facts } = only(
      'SELECT extract(year FROM day) FROM trades t ASOF JOIN quotes q MATCH_CONDITION(t.at >= q.at) SAMPLE 1 %',
    );
    expect(facts).toEqual(['Reads trades', 'Joins quotes']);
  });
});
