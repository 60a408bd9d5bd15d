import fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { readComment, renderComment } from '../../src/comments/index.ts';
import { LANGUAGES, type LanguageId, type ParsedFile, SourceParser } from '../../src/languages/index.ts';
import { anyFormat, modelContent } from './model-text.ts';

/** Each declares `add`. A tab stands for one level of indentation. */
const SOURCES: Record<LanguageId, string> = {
  python: 'class A:\n\tdef add(self, first, second):\n\t\treturn first + second\n',
  javascript: 'export class A {\n\tadd(first, second) { return first + second; }\n}\n',
  typescript: 'export function add(first: number, second: number): number {\n\treturn first + second;\n}\n',
  java: 'class A {\n\tint add(int first, int second) { return first + second; }\n}\n',
  go: 'package a\n\nfunc add(first, second int) int {\n\treturn first + second\n}\n',
  rust: 'impl A {\n\tpub fn add(first: i32, second: i32) -> i32 { first + second }\n}\n',
  c: 'int add(int first, int second) {\n\treturn first + second;\n}\n',
  cpp: 'struct A {\n\tint add(int first, int second) { return first + second; }\n};\n',
  csharp: 'class A {\n\tint add(int first, int second) { return first + second; }\n}\n',
  php: '<?php\nclass A {\n\tfunction add($first, $second) { return $first + $second; }\n}\n',
  ruby: 'class A\n\tdef add(first, second)\n\t\tfirst + second\n\tend\nend\n',
  kotlin: 'class A {\n\tfun add(first: Int, second: Int): Int = first + second\n}\n',
  solidity:
    'contract A {\n\tfunction add(uint first, uint second) public returns (uint) { return first + second; }\n}\n',
  sql: 'SELECT 1;\n\nCREATE FUNCTION add(first int, second int) RETURNS int AS $$ SELECT 1 $$ LANGUAGE sql;\n',
};

const parser = new SourceParser();
afterAll(() => parser.close());

async function parse(path: string, text: string) {
  const file = (await parser.parse(path, text)) as ParsedFile;
  return { fingerprint: file.fingerprint, symbol: file.symbols?.find(({ name }) => name === 'add') };
}

describe.each(LANGUAGES)('$name', ({ id, styles, extensions }) => {
  const path = `src/a${extensions[0]}`;

  it.each(styles.filter((style) => style !== 'dbt'))('keeps any text inside a %s comment', async (style) => {
    const endings = fc.constantFrom('\n', '\r\n');
    const levels = fc.constantFrom('\t', '  ', '    ');
    const property = fc.asyncProperty(
      modelContent,
      anyFormat(style),
      endings,
      levels,
      async (content, format, ending, level) => {
        const source = SOURCES[id].replaceAll('\t', level).split('\n');
        const before = await parse(path, source.join(ending));
        const slot = before.symbol?.slot;
        if (!slot) throw new Error('The fixture has no place for a comment');
        const lines = renderComment(content, format, slot.indent);
        const edited = source.toSpliced(slot.line - 1, 0, ...[slot.above ?? [], lines, slot.below ?? []].flat());

        const after = await parse(path, edited.join(ending));
        expect(after.fingerprint).toBe(before.fingerprint);
        expect(after.symbol?.doc?.text).toBe(lines.join(ending).trimStart());
        expect(after.symbol?.traits).toEqual(before.symbol?.traits);
        const { parameters, throws, yields } = readComment(after.symbol?.doc?.text ?? '', [style]).content;
        expect(['first', 'second']).toEqual(expect.arrayContaining(parameters.map(({ name }) => name)));
        expect([...throws, ...yields]).toEqual([]);
      },
    );
    await fc.assert(property, { seed: 4, numRuns: Number(process.env.PROPERTY_RUNS ?? 100) });
  });
});
