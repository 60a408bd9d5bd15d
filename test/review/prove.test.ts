import { afterAll, expect, test } from 'vitest';
import { languageOf, type ParsedFile, SourceParser } from '../../src/languages/index.ts';
import type { SourceFile } from '../../src/review/change/read-files.ts';
import { proven } from '../../src/review/edit/prove.ts';

const parser = new SourceParser();
afterAll(() => parser.close());

test('of many edits to one file, exactly those that change more than documentation are dropped', async () => {
  const comments = [
    '/** Fine. */',
    '/** Ends. */ run(); /** early */',
    '// Not a doc comment.',
    '/** Fine too. */',
    '/** Open',
  ];
  const text = comments.map((_, index) => `function f${index}() {}\n`).join('');
  const parsed = (await parser.parse('a.js', text)) as ParsedFile;
  const file = { path: 'a.js', language: languageOf('a.js'), text, parsed } as SourceFile;
  const claims = parsed.symbols.map((symbol, index) => ({
    symbol,
    lines: [comments[index] ?? ''],
    edit: { line: index + 1, deleteLines: 0, text: `${comments[index]}\n` },
  }));
  expect((await proven(parser, file, claims)).map(({ symbol }) => symbol.name)).toEqual(['f0', 'f3']);
});
