import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { commandIn } from '../../src/github/commands.ts';
import { isLongLived } from '../../src/github/long-lived.ts';
import { code, fenced, linkTo, prose } from '../../src/github/markdown.ts';
import { marked, markerOf } from '../../src/github/markers.ts';
import { fencedBlocks } from '../github-stand-in/index.ts';
import { rendered } from './rendered.ts';

const PIECES = [
  ...'`\\*_~[]()<>&|$!#@:/.-; \n\r\t',
  ...['```', '@team', '#12', 'GH-1', 'o/r#1', 'deadbeef01', ':tada:', 'www.', 'x.com', 'https://', 'a@b.com'],
  ...['<img src=x>', '<!--', '-->', '![a](b)', '&#64;', '&commat;', 'word', '\n\n# '],
];
const awkward = fc.array(fc.constantFrom(...PIECES), { maxLength: 12 }).map((pieces) => pieces.join(''));
const RUNS = { seed: 1, numRuns: 1000 };
const visible = (text: string) => text.replace(/[\s`]/g, '');

describe("users' text", () => {
  it('reads the same as prose or code, and does nothing', () => {
    fc.assert(
      fc.property(awkward, fc.constantFrom(prose, code), (text, quote) => {
        const seen = rendered(`Said: ${quote(text)} done`);
        expect(seen.live).toEqual([]);
        expect(seen.links).toEqual([]);
        expect(visible(seen.text)).toBe(visible(`Said:${text}done`));
      }),
      RUNS,
    );
  });

  it('makes exactly one link as a label or a path', () => {
    fc.assert(
      fc.property(awkward, awkward, (label, path) => {
        const { links, live } = rendered(
          `In ${linkTo(label, 'https://host.test/o/r', { commit: 'c', path, line: 3 })}`,
        );
        expect([links.map(decodeURIComponent), live]).toEqual([[`https://host.test/o/r/blob/c/${path}#L3`], []]);
      }),
      RUNS,
    );
  });

  it('comes out of a fence as it went in', () => {
    const line = awkward.map((text) => text.replace(/[\r\n]/g, ''));
    fc.assert(
      fc.property(fc.array(line, { maxLength: 4 }), (lines) => {
        const expected = lines.map((text) => `${text}\n`).join('');
        expect(fencedBlocks(`${fenced('suggestion', lines)}\n\nAfter.`, 'suggestion')).toEqual([expected]);
      }),
      RUNS,
    );
  });
});

describe('markers', () => {
  it('stay hidden and whole, whatever they hold', () => {
    const marker = { kind: 'suggestion', id: '--> @team é' } as const;
    expect(markerOf(marked(marker, 'Text'))).toEqual(marker);
    expect(rendered(marked(marker, 'Text'))).toEqual({ text: 'Text', links: [], live: [] });
  });

  it('count only at the start of a comment, intact, and in a version that is known', () => {
    const body = marked({ kind: 'summary' }, 'Text');
    expect(markerOf(`Quoted:\n${body}`)).toBeNull();
    expect(markerOf(body.replace(':1 ', ':1 x'))).toBeNull();
    expect(() => markerOf(body.replace(':1 ', ':2 '))).toThrow('A newer docwren');
  });
});

it.each([
  ['/summarize', true],
  ['  /summarize \r\n', true],
  ['Looks big.\n/summarize please', true],
  ['> Is it big?\n\n/summarize', true],
  ['```\ncode\n```\n/summarize', true],
  ['Try /summarize', false],
  ['/summarizes', false],
  ['> /summarize', false],
  ['> Type\n/summarize', false],
  ['`/summarize`', false],
  ['    /summarize', false],
  ['~~~\n/summarize\n~~~', false],
  ['````\n```\n/summarize\n```', false],
  ['- Type:\n  ```\n  /summarize\n  ```', false],
  ['<!--\n\n/summarize\n\n-->', false],
])('finds a command in %j: %s', (body, expected) => {
  expect(commandIn(body)?.name === 'summarize').toBe(expected);
});

it.each([
  ['/Summarise  shop/__init__.py \r\nThanks', 'summarize', 'shop/__init__.py'],
  ['> /docwren ignore\n\n/docwren summarize `Cart.total`', 'summarize', 'Cart.total'],
  ['/docwren IGNORE "my file.py"', 'ignore', 'my file.py'],
  ['/docwren', 'help', ''],
  ['/docwren reveiw it', 'unknown', 'reveiw'],
  [`/summarize a${'😀'.repeat(400)}`, 'summarize', `a${'😀'.repeat(299)}`],
])('reads the command in %j', (body, name, argument) => {
  expect(commandIn(body)).toEqual({ name, argument });
});

it('tells long-lived branches from topics', () => {
  const lasting = ['live', 'stable', 'develop', '8.1.x', '3.12', 'v2', 'release/1.2', 'release-v5.0', '7-0-stable'];
  const topics = ['release-notes', 'release/fix-typo', '123', '123-fix', 'main-menu', 'dev/ann/cart', 'v2-api'];
  expect([...lasting, ...topics].filter((branch) => isLongLived(branch, 'live'))).toEqual(lasting);
});
