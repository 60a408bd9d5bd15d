import { afterAll, describe, expect, it } from 'vitest';
import { roleByText } from '../../src/languages/file-role.ts';
import { MAX_FILE_LENGTH, SourceParser } from '../../src/languages/index.ts';
import { readYaml } from '../../src/languages/sql/dbt/properties.ts';
import { SAMPLES } from './samples.ts';
import { parse } from './support.ts';

const parser = new SourceParser();
afterAll(() => parser.close());

const JAVA = 'class A {\n  void f() {}\n}';

describe('SourceParser', () => {
  it('answers overlapping calls, each with its own file', async () => {
    const results = await Promise.all(SAMPLES.map(({ path, text }) => parser.parse(path, text)));
    expect(results).toEqual(await Promise.all(SAMPLES.map(({ path, text }) => parse(path, text))));
  });

  it.each([
    ['too-large', 'a.py', 'a = 1\n'.repeat(MAX_FILE_LENGTH / 6 + 1)],
    ['too-deep', 'a.js', `x = ${'['.repeat(10_000)}${']'.repeat(10_000)}`],
    ['too-deep', 'a.java', `${'class A {'.repeat(100)}${'}'.repeat(100)}`],
    ['too-slow', 'a.kt', 'class A { val a = 1\n  @'],
    ['too-deep', 'a.py', '('.repeat(1_000_000)],
    // The grammar needs gigabytes for this. A fast machine runs out of memory before it runs out of time.
    ['too-slow|syntax-error', 'a.java', 'a<'.repeat(10_000)],
    ['too-slow|syntax-error', 'a.java', 'a<'.repeat(50_000)],
  ])('skips a file as %s, and parses the next one correctly', async (skipped, path, text) => {
    const [bad, next] = await Promise.all([parser.parse(path, text), parser.parse('A.java', JAVA)]);
    expect(bad).toMatchObject({ path, skipped: expect.stringMatching(skipped) });
    expect(next).toEqual(await parse('A.java', JAVA));
  });

  it('reads nesting just under the limit', async () => {
    const text = `function f() { return ${'['.repeat(4_900)}${']'.repeat(4_900)}; }`;
    expect(await parser.parse('a.js', text)).toMatchObject({ symbols: [{ name: 'f' }] });
  });

  it('reads a long stretch of commented-out Python', async () => {
    const text = `def f():\n${'  # work(a, b)\n'.repeat(15_000)}  pass`;
    expect(await parser.parse('a.py', text)).toMatchObject({ symbols: [{ name: 'f', slot: { line: 2 } }] });
  });

  it('does not time out a large file, even while the main thread is blocked', async () => {
    const text = `class A {\n${'  int f(int a) { return a + g(a, "b"); }\n'.repeat(25_000)}}`;
    const result = parser.parse('A.java', text);
    await new Promise((resolve) => setTimeout(resolve, 100));
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1_500);
    expect(await result).toHaveProperty('symbols.length', 25_001);
  });

  it('starts again after it is closed', async () => {
    await parser.close();
    expect(await parser.parse('A.java', JAVA)).toHaveProperty('symbols.length', 2);
  });
});

describe('a lone CR', () => {
  it.each([...SAMPLES, { path: 'a.sql', text: 'CREATE VIEW v AS\nSELECT 1;\n' }])(
    'at the ends of the lines of $path is named as the cause',
    async ({ path, text }) => {
      const old = `${text.replaceAll('\n', '\r').repeat(100)}\n`;
      expect(roleByText(old)).toBe(roleByText(text));
      expect(await parser.parse(path, old)).toEqual({
        path,
        skipped: 'syntax-error',
        detail: expect.stringMatching(/lone CR.*Save it with LF or CRLF/),
      });
    },
  );

  it('in a string breaks no line', async () => {
    const text = 'const a = `x\ry`;\nfunction f() {}\n';
    expect(await parser.parse('a.js', text)).toMatchObject({ symbols: [{ name: 'f', slot: { line: 2 } }] });
  });

  it("makes dbt's YAML unreadable, so that no model gets a second entry", () => {
    expect(readYaml('# Models\rmodels:\r  - name: orders\r')).toBeNull();
  });
});
