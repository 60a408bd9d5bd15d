import fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { SourceParser } from '../../src/languages/index.ts';
import { SAMPLES } from './samples.ts';

const SCRAPS = [
  '',
  '{',
  '}',
  '(',
  ')',
  '"',
  "'",
  '/*',
  '*/',
  '\n',
  '#',
  '@',
  '<',
  ',',
  ';',
  '\\',
  '\r',
  '\0',
  '𐳝',
  ' class ',
];

// Some damage sends the Kotlin grammar into an endless loop, so this needs the worker and its deadline.
const parser = new SourceParser();
afterAll(() => parser.close());

describe.each(SAMPLES)('$path, damaged anywhere', ({ path, text }) => {
  it('is skipped or gives symbols that lie within it', async () => {
    const damage = fc.tuple(fc.nat(text.length), fc.nat(40), fc.constantFrom(...SCRAPS));
    const property = fc.asyncProperty(fc.array(damage, { minLength: 1, maxLength: 3 }), async (edits) => {
      const damaged = edits.reduce(
        (all, [at, length, scrap]) => all.slice(0, at) + scrap + all.slice(at + length),
        text,
      );
      const file = await parser.parse(path, damaged);
      if ('skipped' in file) {
        expect(file.detail).not.toContain('gave up');
        return;
      }
      const lines = damaged.split('\n');
      for (const { range, doc, slot, traits } of file.symbols) {
        expect(range.startLine).toBeLessThanOrEqual(range.endLine);
        expect(range.endLine).toBeLessThanOrEqual(lines.length);
        if (doc) expect(lines.slice(doc.startLine - 1, doc.endLine).join('\n')).toContain(doc.text);
        if (traits.includes('syntax-error')) expect(slot).toBeNull();
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 50 });
  });
});
