import fc from 'fast-check';
import { type CommentFormat, type DocEntry, defaultFormat, openersOf, type StyleId } from '../../src/comments/index.ts';

/** Each means something to some compiler, linter or doc tool. */
const HAZARDS = [
  ...String.raw`
    */ /* /** **/ /*/ // /// //! # ## -- """ ''' " ' '' \ \\ \u \uZZZZ \N{ \x \n ??/ ?? ?> <? {{ }} {% %} {# #}
    { } [ ] [x] [x](y) [x]: < > <T> </b> <!-- ]]> & &amp; &x; @ @param @return @word \param \brief {@link {@code
    a@b.c :: ::x #x %x * ** - + 1. = === --- ~~~ | >>> .. :x: x_ $ $$ ( ) . , ; : Args: Returns: Note: http://a.b/c
    go:build +build eslint-disable eslint-disable-next-line @ts-ignore @ts-expect-error frozen_string_literal: :nodoc:
    name: +goose SPDX-License-Identifier: encoding: =begin =end NOLINT noqa prettier-ignore rubocop:disable region
  `
    .trim()
    .split(/\s+/),
  ...[
    '`',
    '``',
    '```',
    '`a b`',
    '`*/`',
    '`@x`',
    '`\\`',
    '`{`',
    '`<a>`',
    'docwren: ignore',
    'name: GetUser :one',
    '-*- coding: x -*-',
  ],
  ...[
    '\n',
    '\r',
    '\r\n',
    '\t',
    '\v',
    '\f',
    '\0',
    '\x1a',
    '\x85',
    '\u2028',
    '\u2029',
    '\u202e',
    '\u2066',
    '\ufeff',
    '\uffff',
  ],
  ...['\ud800', '\udc00', '\u200b', '\u00a0', '😀', 'é', '日本語'],
];
const WORDS = ['the', 'value', 'Returns', 'of', 'a', 'accumulated', 'x'];

const piece = fc.oneof(fc.constantFrom(...HAZARDS), fc.constantFrom(...WORDS));

/** Text that a model might write by accident: hazards, joined tightly or by spaces. */
export const modelText = fc.oneof(
  { weight: 1, arbitrary: fc.string({ unit: 'binary' }) },
  {
    weight: 9,
    arbitrary: fc
      .array(fc.tuple(piece, fc.constantFrom('', ' ', ' ')), { maxLength: 30, size: 'max' })
      .map((pieces) => pieces.flat().join('')),
  },
);

export const entry = (name: string | null, type: string | null, description: string, more = {}): DocEntry => ({
  name,
  type,
  description,
  ...more,
});

/** A comment for a function of `first` and `second` that returns a value. Its summary holds a word. */
export const modelContent = fc.tuple(modelText, modelText, modelText, modelText, modelText).map((texts) => ({
  summary: `${texts[0]}word${texts[1]}`,
  typeParameters: [],
  parameters: [entry('first', 'int', texts[2]), entry('second', 'int', texts[3])],
  returns: [entry(null, 'int', texts[4])],
  yields: [],
  throws: [],
}));

/** Any layout that conventions can give a style. */
export function anyFormat(style: StyleId): fc.Arbitrary<CommentFormat> {
  const usual = defaultFormat(style);
  return fc
    .record({
      opener: fc.constantFrom(...openersOf(style)),
      width: fc.integer({ min: 40, max: 120 }),
      oneLine: fc.boolean(),
      textOnOpeningLine: fc.boolean(),
      blankBeforeTags: fc.boolean(),
      summaryTag: fc.constantFrom(usual.summaryTag, ''),
    })
    .map((layout) => ({ ...usual, ...layout }));
}
