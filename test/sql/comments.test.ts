import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { SAMPLES } from './samples.ts';
import { documented, only, parse } from './support.ts';

const VIEW = 'CREATE VIEW v AS SELECT 1;';
const NOTE = '-- Says what it does.';

describe('doc comments', () => {
  it.each([
    ['-- One.\n-- Two.\n', '-- One.\n-- Two.'],
    ['/* Größe. */\n', '/* Größe. */'],
    ['-------\n-- Boxed.\n-------\n', '-- Boxed.'],
    ['-- Section\n\n-- Own.\n', '-- Own.'],
    ['-- Copyright 2024 Acme\n-- Licensed under the MIT License.\n-- Own.\n', '-- Own.'],
    ['-- Lists each licence that we hold.\n', '-- Lists each licence that we hold.'],
    ['-- Own.\n-- +goose StatementBegin\n', '-- Own.'],
    ['-- Rollback points, newest first.\n', '-- Rollback points, newest first.'],
  ])('finds it in %j', (above, doc) => expect(only(above + VIEW).doc?.text).toBe(doc));

  it.each([
    '-- +goose Up\n-- +goose StatementBegin\n',
    '-- migrate:up\n',
    '-- noqa: disable=all\n',
    '--liquibase formatted sql\n--changeset ann:1\n--rollback DROP VIEW v;\n',
    '-- CreateTable\n',
    '/*!50001 SET x = 1 */\n',
    '/* Copyright (c) 2024 Acme. */\n',
    '-- SPDX-License-Identifier: MIT\n',
    '-- DROP VIEW v;\n',
    '--------\n',
    'SET x = 1; -- about the line it is on\n',
  ])('takes %j for none, and writes below it', (above) => {
    const text = above + VIEW;
    const after = documented(text);
    expect(only(text)).toMatchObject({ doc: null, traits: [] });
    expect(after.startsWith(above) && after.endsWith(`${NOTE}\n${VIEW}`)).toBe(true);
    expect(only(after).doc?.text).toBe(NOTE);
    expect(parse(after).fingerprint).toBe(parse(text).fingerprint);
  });

  it.each([
    ['-- name: GetUser :one\nSELECT 1;', `-- name: GetUser :one\n${NOTE}\nSELECT 1;`],
    ['/*+ SeqScan(t) */ SELECT * FROM t;', `${NOTE}\n/*+ SeqScan(t) */ SELECT * FROM t;`],
    ['/*+ SeqScan(t) */\nSELECT * FROM t;', `/*+ SeqScan(t) */\n${NOTE}\nSELECT * FROM t;`],
    ['SELECT /*+ INDEX(t i) */ * FROM t;', `${NOTE}\nSELECT /*+ INDEX(t i) */ * FROM t;`],
    [`-- squawk-ignore ban-char-field\n${VIEW}`, `${NOTE}\n-- squawk-ignore ban-char-field\n${VIEW}`],
    [`-- SPDX-License-Identifier: MIT\n${VIEW}`, `-- SPDX-License-Identifier: MIT\n\n${NOTE}\n${VIEW}`],
    [`\t${VIEW}`, `\t${NOTE}\n\t${VIEW}`],
  ])('keeps everything in its place in %j', (before, after) => {
    expect(documented(before)).toBe(after);
    expect(only(after).doc?.text).toBe(NOTE);
  });

  it("reads HugSQL's :doc", () => expect(only('-- :name a :*\n-- :doc All.\nSELECT 1').doc?.text).toBe('-- :doc All.'));

  it.each([`SET x = 1; ${VIEW}`, `SET x = 'a\nb'; ${VIEW}`, `SET x = 1; /* a\nb */ ${VIEW}`])(
    'has no slot in %j',
    (text) => expect(only(text).slot).toBeNull(),
  );

  it.each([
    `-- Loosely about it.\n\n${VIEW}`,
    '/* Pays an order. */\nSET ANSI_NULLS ON\nGO\nCREATE PROC p AS RETURN',
    'CREATE PROC p AS\n-- Description: pays an order\nRETURN',
  ])('marks %j as commented', (text) => expect(only(text)).toMatchObject({ doc: null, traits: ['commented'] }));

  it('lets a blank line follow the header of a bare query', () => {
    expect(only('-- Sales by day.\n\nSELECT 1').doc?.text).toBe('-- Sales by day.');
  });

  it('honours docwren: ignore', () => expect(only(`-- docwren: ignore\n${VIEW}`).traits).toEqual(['ignored']));
});

describe('descriptions kept in the database', () => {
  it.each([
    `CREATE VIEW shop.v AS SELECT 1;\nCOMMENT ON VIEW "shop".V IS 'It''s one.';`,
    `CREATE TABLE t (a int COMMENT 'column') ENGINE=InnoDB COMMENT="It's one.";`,
    `CREATE PROCEDURE p() READS SQL DATA COMMENT 'It''s one.' BEGIN END;`,
    `CREATE SECURE VIEW v COMMENT = 'It''s one.' AS SELECT 1;`,
    `CREATE FUNCTION d.f(x INT64) AS (x) OPTIONS (description = """It's one.""");`,
    `CREATE TABLE dbo.t (a int)\nGO\nEXEC sp_addextendedproperty N'MS_Description', N'It''s one.', 'SCHEMA', 'dbo', 'TABLE', 't'`,
  ])('reads %j', (text) => expect(only(text).doc?.text).toBe("It's one."));

  it.each([
    "CREATE TABLE t (a int COMMENT 'column');",
    "CREATE TABLE t (a int);\nCOMMENT ON COLUMN t.a IS 'column';",
    "CREATE TABLE a.t (a int);\nCOMMENT ON TABLE b.t IS 'another';",
    "CREATE VIEW v AS SELECT comment 'alias' FROM t;",
  ])('finds none in %j', (text) => expect(only(text).doc).toBeNull());

  it('gives it to the right overload', () => {
    const { symbols } = parse(`CREATE FUNCTION f(a int) RETURNS void AS '' LANGUAGE sql;
      CREATE FUNCTION f(a text) RETURNS void AS '' LANGUAGE sql;
      COMMENT ON FUNCTION f(integer) IS 'Whole.';`);
    expect(symbols.map(({ doc }) => doc?.text)).toEqual(['Whole.', undefined]);
  });
});

describe('the fingerprint', () => {
  const text = `-- +goose Up\n-- Own.\nCREATE VIEW v AS SELECT /*+ hint */ 'a b' -- note\n;\n-- end\n`;

  it.each([
    ['+goose Up', '+goose Down'],
    ['hint', 'other'],
    ["'a b'", "'a  b'"],
    ['SELECT', 'select'],
    ['-- note', '-- notes'],
    ['-- end', ''],
    ['Own.', 'Own.\nDROP TABLE t;'],
    ['Own.', 'Own.\rDROP TABLE t;'],
    ['Own.', 'Own.\n-- name: Other :one'],
    ['Own.', 'Own {{ run() }}.'],
  ])('changes when %j becomes %j', (from, to) => {
    expect(parse(text.replace(from, to)).fingerprint).not.toBe(parse(text).fingerprint);
  });

  it('holds, in every dialect, whatever one line of prose says', () => {
    const word = fc.constantFrom(
      ...`' " \` */ /* $$ ; GO DELIMITER \\ [ INT64 AUTO_INCREMENT é 😀 BEGIN ( --`.split(' '),
    );
    fc.assert(
      fc.property(fc.constantFrom(...Object.values(SAMPLES)), fc.array(word), (sample, words) => {
        const edited = documented(sample, `-- Uses ${words.join(' ')}`);
        expect(parse(edited).fingerprint).toBe(parse(sample).fingerprint);
      }),
      { seed: 4, numRuns: 30 },
    );
  });
});
