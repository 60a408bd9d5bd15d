import { describe, expect, it } from 'vitest';
import { parse, symbol } from './support.ts';

async function similarity(path: string, one: string, other: string): Promise<number> {
  const [a, b] = [new Set((await symbol(path, one)).sketch), new Set((await symbol(path, other)).sketch)];
  const shared = [...a].filter((run) => b.has(run)).length;
  return shared / (a.size + b.size - shared);
}

describe('the fingerprint', () => {
  it.each([
    ['a.py', 'def f():\n  if a:\n    b()\n    c()', 'def f():\n  if a:\n    b()\n  c()'],
    ['a.py', 'def f():\n  """Doc."""\n  pass', 'def f():\n  """Doc."""\n  """More."""\n  pass'],
    ['a.py', 'def f():\n  """Doc."""\n  pass', 'def f():\n  """Doc."""; run()\n  pass'],
    ['a.py', 'def f():\n  pass', 'def f():\n  f"""{run()}"""\n  pass'],
    ['a.js', 'function f() { return\n1 }', 'function f() { return 1 }'],
    ['a.js', '/** Doc. */\nfunction f() {}', '/** Doc. */ run(); /** More. */\nfunction f() {}'],
    ['a.js', '/** Doc. */\nfunction f() {}', '/** Doc. */\n/** More. */\nfunction f() {}'],
    [
      'a.js',
      '// eslint-disable-next-line\nlet a;\nfunction f() {}',
      'let a;\n// eslint-disable-next-line\nfunction f() {}',
    ],
    ['a.js', 'function f() { return `a $\u007bb} c`; }', 'function f() { return `a $\u007bb}  c`; }'],
    ['a.go', 'package a\n// Doc.\nfunc f() {}', 'package a\n// Doc.\n//go:noinline\nfunc f() {}'],
    ['a.rb', '# Doc.\ndef f; end', '# frozen_string_literal: true\n# Doc.\ndef f; end'],
    ['a.php', '<?php\n/// a\nfunction f() {}', '<?php\n/// a ?>\nfunction f() {}'],
    ['a.c', '#define N 1\nint f(void);', '#define N 2\nint f(void);'],
    ['a.c', 'ONE_API int f(void);', 'TWO_API int f(void);'],
    ['a.c', '#if 0\na\n#endif\nint f(void);', '#if 0\nb\n#endif\nint f(void);'],
    ['a.c', '/// Doc.\nint f(void);\nint g(void);', '/// Doc. \\\nint f(void);\nint g(void);'],
    ['a.kt', '@A(1)\nfun f() {}', '@A(2)\nfun f() {}'],
  ])('tells apart in %s: %j and %j', async (path, one, other) => {
    expect((await parse(path, one)).fingerprint).not.toBe((await parse(path, other)).fingerprint);
  });

  it.each([
    ['a.py', 'def f(a):\n  "One."\n  return a', 'def f( a ):\n\t"""Two.\n\n\tMore.\n\t"""\n\n\treturn \\\n  a\n'],
    ['a.java', '/** One. */ class A { int a; }', '/**\n * Two.\n */\nclass A\n{\n  int a;\n}'],
  ])('is blind to doc comments and layout in %s', async (path, one, other) => {
    expect((await parse(path, one)).fingerprint).toBe((await parse(path, other)).fingerprint);
  });
});

describe('a digest', () => {
  it('ignores comments and layout, but not indentation that means something', async () => {
    const { digest } = await symbol('a.py', 'def f():\n  if a:\n    b()\n    c()');
    expect((await symbol('a.py', 'def f():\n\t"Doc."\n\tif a:  # so\n\t\tb( )\n\t\tc()')).digest).toBe(digest);
    expect((await symbol('a.py', 'def f():\n  if a:\n    b()\n  c()')).digest).not.toBe(digest);
  });

  it("of a class follows its methods' bodies", async () => {
    const digestWith = async (body: string) => (await symbol('a.ts', `class A { f() { ${body} } }`)).digest;
    expect(await digestWith('a()')).not.toBe(await digestWith('b()'));
  });
});

describe('a sketch', () => {
  it.each([
    [
      'a.py',
      "def total(items, rate=1):\n  net = sum(i['price'] for i in items)\n  return total(net, rate)",
      'def gross(\n  items: list[Item],\n  rate: float = 1,\n) -> float:\n  net: float = sum(i["price"] for i in items)\n  return (gross(net, rate,))',
    ],
    [
      'a.ts',
      "const total = items => { const net = sum(items, 'price')\n return net }",
      'const gross = <T,>(items: T[]): number => {\n  const net: number = sum<T>(items, "price");\n  return net;\n};',
    ],
    ['a.php', '<?php function total($a) { return $a + 1; }', '<?php function gross(?int $a): int { return $a + 1; }'],
  ])('is blind to annotations, formatting and a new name in %s', async (path, one, other) => {
    expect(await similarity(path, one, other)).toBe(1);
  });

  it('moves a little with an edit, and far with a rewrite', async () => {
    const lines = ['a = load(path)', 'b = parse(a, strict)', 'c = check(b.rows)', 'd = sort(c, key)', 'return d[0]'];
    const python = (body: string[]) => `def f(path):\n  ${body.join('\n  ')}`;
    expect(await similarity('a.py', python(lines), python(lines.with(2, 'c = check(b.cells)')))).toBeGreaterThan(0.7);
    expect(await similarity('a.py', python(lines), python(['with open(path) as f: return f.read()']))).toBeLessThan(
      0.2,
    );
  });
});

describe('keys', () => {
  it('add parameter types only to overloaded names', async () => {
    const { symbols } = await parse(
      'A.java',
      'class A { void f(int a) {} void f(List<A> a, int b) {} void g(int a) {} }',
    );
    expect(symbols.map(({ key }) => key)).toEqual(['A', 'A.f(int)', 'A.f(List<A>,int)', 'A.g']);
  });
});
