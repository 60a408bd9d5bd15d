import { expect, it } from 'vitest';
import { docs, documentAll, outline } from './support.ts';

// What a language's own linter or compiler refused in comments written from the parser's facts.

it("gives a Python class no parameters when only `__init__`'s docstring describes them", async () => {
  const text = 'class A:\n  def __init__(self, size):\n    """Make one."""\n';
  expect(await outline('a.py', text)).toEqual(['class A', 'constructor A.__init__(size)']);
});

it('takes a Python generator under an alias to return that alias', async () => {
  const text = 'def f() -> Rows:\n  yield 1\ndef g() -> t.Iterator[int]:\n  yield 1\n';
  expect(await outline('a.py', text)).toEqual(['function f -> Rows', 'function g yields int']);
});

it.each(['def g(): pass', 'async def g(): pass', 'class G: pass', '@wraps(h)\n  def g(): pass'])(
  'leaves a blank line between a new docstring and `%s`, as Black does',
  async (nested) => {
    expect(await documentAll('a.py', `def f():\n  ${nested}\n`)).toBe(`def f():\n  """Doc."""\n\n  ${nested}\n`);
  },
);

it('leaves a blank line between a new Go comment and the declaration above, as gofmt does', async () => {
  expect(await documentAll('a.go', 'package a\n\ntype A int\ntype B int\n')).toBe(
    'package a\n\n// Doc.\ntype A int\n\n// Doc.\ntype B int\n',
  );
});

it('writes no Go comment between lines that gofmt has aligned', async () => {
  const methods = 'func (s S) Len() int      { return 0 }\nfunc (s S) Swap(i, j int) {}\n';
  expect(await documentAll('a.go', `package a\n\n${methods}`)).toBe(`package a\n\n// Doc.\n${methods}`);
  const types = '\tA    int\n\tLong int\n)\n';
  expect(await documentAll('a.go', `package a\n\ntype (\n${types}`)).toBe(`package a\n\ntype (\n\t// Doc.\n${types}`);
});

it("takes prose after a Ruby module's name for its comment, as YARD does, but no directive", async () => {
  const text = 'module A # Holds tags\nend\nclass B < C # :nodoc:\nend\nclass D # rubocop:disable Style\nend\n';
  expect(await docs('a.rb', text)).toEqual({ A: '# Holds tags', B: null, D: null });
});

it('drops the quotes of forward references, and only those, from what a Python generator yields', async () => {
  const text = 'def f() -> Iterable[list["Row"]]:\n  yield []\ndef g() -> Iterable[Literal["a"]]:\n  yield "a"\n';
  expect(await outline('a.py', text)).toEqual(['function f yields list[Row]', 'function g yields Literal["a"]']);
});

it('takes a union of Python iterables for a result, and an iterable of a union for what is yielded', async () => {
  const text = 'def f() -> Iterable[A] | Iterable[B]:\n  yield 1\ndef g() -> Iterable[list[A] | B]:\n  yield 1\n';
  expect(await outline('a.py', text)).toEqual([
    'function f -> Iterable[A] | Iterable[B]',
    'function g yields list[A] | B',
  ]);
});
