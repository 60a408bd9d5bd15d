import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { defuseJinja } from '../../src/comments/index.ts';
import { maskJinja } from '../../src/languages/sql/text/jinja.ts';
import { type Dialect, tokenize } from '../../src/languages/sql/text/tokens.ts';
import { documented, only, parse } from './support.ts';

const JINJA = [
  '{{',
  '}}',
  '{%',
  '%}',
  '{#',
  '#}',
  '{{-',
  '-%}',
  '{',
  '}',
  "ref('a')",
  '{% if x %}',
  '{% else %}',
  '{% endif %}',
];
const BLOCKS = ['{% raw %}', '{% endraw %}', '{% set x %}', '{% endset %}', '{% macro m() %}', '{{ x }}'];
const SQL =
  `' " \` \\ -- /* */ $$ ; ( ) [ , . # é 😀 select from with as begin end go create view function alter table t`.split(
    ' ',
  );
const soup = fc
  .array(fc.constantFrom(...JINJA, ...BLOCKS, ...SQL, ' ', ' ', ' ', '\n', '\r\n', 'delimiter //'), {
    maxLength: 60,
    size: 'max',
  })
  .map((parts) => parts.join(''));

describe('any text', () => {
  it('is masked with no byte lost or moved', () => {
    fc.assert(
      fc.property(soup, (text) => {
        const { masked, spans } = maskJinja(text);
        expect(masked.replace(/[^\r\n]/g, '.')).toBe(text.replace(/[^\r\n]/g, '.'));
        let from = 0;
        for (const { start, end } of [...spans, { start: text.length, end: text.length }]) {
          expect(start).toBeGreaterThanOrEqual(from);
          expect(masked.slice(from, start)).toBe(text.slice(from, start));
          from = end;
        }
        if (!text.includes('raw')) expect(masked).not.toMatch(/\{[{%#]/);
      }),
      { seed: 1, numRuns: 3_000 },
    );
  });

  it('is cut into tokens with only white space lost', () => {
    const dialect = fc.constantFrom<Dialect>(
      'standard',
      'postgres',
      'mysql',
      'sqlite',
      'tsql',
      'bigquery',
      'snowflake',
    );
    fc.assert(
      fc.property(soup, dialect, (text, dialect) => {
        const joined = tokenize(text, dialect)
          .map((token) => token.text)
          .join('');
        expect(joined.replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
      }),
      { seed: 2, numRuns: 2_000 },
    );
  });

  it('parses, and keeps its fingerprint when its slots are filled', () => {
    const start = fc.constantFrom('', 'select ', 'create view v as ', 'create function f(', '-- name: q\n');
    fc.assert(
      fc.property(soup, start, soup, (before, start, after) => {
        const text = `${before};\n${start}${after}`;
        expect(parse(documented(text)).fingerprint).toBe(parse(text).fingerprint);
      }),
      { seed: 3, numRuns: 1_500 },
    );
  });

  it('holds no delimiter once defused', () => {
    fc.assert(
      fc.property(soup, (text) => !/\{[{%#]|[}%#]\}/.test(defuseJinja(text))),
      { seed: 5 },
    );
  });
});

describe('templates', () => {
  it('reads a model through its Jinja', () => {
    const { facts } = only(`{{ config(meta={'a': {'b': '}}'}}) }}
      {% set kinds %} select kind from hidden {% endset %}
      select id, {% for kind in kinds %} sum(amount) as {{ kind }}_total, {% endfor %} count(*)
      from {{ ref('shop', 'orders') }} join {{ source("raw", "people") }} using (person_id)
      {% if is_incremental() %} where day > (select max(day) from {{ this }})
      {% else %} where id in (select id from {{ ref('backfill') }}) {% endif %}
      group by 1`);
    expect(facts).toEqual([
      'Reads orders',
      'Joins raw.people on person_id',
      'Filters by day',
      'Groups by id',
      'Computes the sum of amount, a count and the maximum of day',
      'Depends on backfill',
    ]);
  });

  it('never puts a comment before a trimming tag', () => {
    expect(documented("{{- config(a='b') -}}\nselect 1")).toBe(
      "{{- config(a='b') -}}\n-- Says what it does.\nselect 1",
    );
    expect(only("{{- config(a='b') -}} select 1").slot).toBeNull();
    expect(only('{{- union_all() -}}').slot).toBeNull();
  });

  it('does not prove a comment that a trimming tag would join to the code', () => {
    const text = "{{- config(a='b') -}}\nselect 1";
    expect(parse(`-- One.\n${text}`).fingerprint).not.toBe(parse(text).fingerprint);
  });

  it('counts a change inside a tag', () => {
    const [a, b] = [parse('select {{ f(1) }}'), parse('select {{ f(2) }}')];
    expect(a.fingerprint).not.toBe(b.fingerprint);
    expect(a.symbols[0]?.digest).not.toBe(b.symbols[0]?.digest);
  });
});
