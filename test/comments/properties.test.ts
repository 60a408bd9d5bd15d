import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readComment, renderComment, STYLE_IDS } from '../../src/comments/index.ts';
import { anyFormat, modelContent, modelText } from './model-text.ts';
import { printComment } from './print.ts';

const RUNS = { seed: 4, numRuns: Number(process.env.PROPERTY_RUNS ?? 300) };

const FRAGMENTS = [
  ...[
    '"""',
    "r'''",
    '/**',
    '/*!',
    '*/',
    '///',
    '#',
    '--',
    '=begin',
    '=end',
    '#[doc = "',
    '"]',
    '\n',
    '\r\n',
    '\n * ',
    '\n/// ',
  ],
  ...[
    '\n    ',
    '\n# ',
    '\n\n',
    ' ',
    'Args:',
    'Returns:',
    'Raises:',
    'Parameters\n---\n',
    'Returns\n---\n',
    'x',
    'x (int):',
    'x : int',
  ],
  ...[
    ':param x:',
    ':type x:',
    ':rtype:',
    '@param',
    '@return',
    '@throws',
    '\\brief',
    '{',
    '}',
    '[',
    ']',
    '<',
    '>',
    '$x',
    '*',
    ',',
  ],
  ...[
    '<summary>',
    '</summary>',
    '<param name="x">',
    '</param>',
    '<returns/>',
    '# Arguments',
    '* `x` -',
    '+x+::',
    '```',
  ],
];
const commentLike = fc.oneof(
  modelText,
  fc.array(fc.constantFrom(...FRAGMENTS), { maxLength: 25, size: 'max' }).map((pieces) => pieces.join('')),
);

describe.each(STYLE_IDS)('%s', (style) => {
  it('reads any text without losing a byte', () => {
    fc.assert(
      fc.property(commentLike, (text) => {
        const comment = readComment(text, [style]);
        expect(printComment(comment)).toBe(text);
        expect(comment.content.summary).not.toMatch(/[\r\n]/);
      }),
      RUNS,
    );
  });

  it('writes only visible characters, and no directive', () => {
    fc.assert(
      fc.property(modelContent, anyFormat(style), (content, format) => {
        const lines = renderComment(content, format, '  ');
        expect(lines.join(' ')).toContain('word');
        for (const line of lines) {
          expect(line).not.toMatch(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\ufeff]|\s$/u);
          expect(line).not.toMatch(/SPDX-License|:nodoc:|@ts-|coding:|docwren: ?ignore|rubocop:|NOLINT/);
          expect(line).not.toMatch(/^[\s/*#!-]*(?:go:|\+build|\+goose|eslint-|name:|frozen_string_literal:|>>>)/);
          if (style === 'sql' || style === 'dbt') expect(line).not.toMatch(/\{[{%#]/);
          if (style === 'doxygen') expect(line).not.toMatch(/\\$|\?\?\//);
          if (style === 'javadoc') expect(line).not.toContain('\\u');
          if (style === 'phpdoc') expect(line).not.toContain('?>');
          if (style === 'natspec') expect(line).not.toMatch(/\w.*@/);
        }
      }),
      RUNS,
    );
  });
});
