import { expect, it } from 'vitest';
import { parse } from './support.ts';

// Valid syntax that a grammar lacks, or lacked. `§` stands for a doc comment, on a symbol whose last parameter is `value`.
const CASES: Record<string, string[]> = {
  py: [
    'def f[T = int, *Ts = *tuple[int], **P = [int]](value: T):\n  §\n  return value',
    'class A[T: int = bool]:\n  §\n  def __init__(self, value): pass\ntype B[T = int] = list[T]',
    'def f(value):\n  §\n  value = (value +\n1)\n  return value',
    'def f(value):\n  §\n  try: g(t"{value!r}")\n  except A, B: pass',
    'lazy import json\nlazy from a import b\ndef f(value):\n  §\n  return [*x for x in value], {**x for x in value}',
    'def f(*value: *tuple[int, ...]) -> A[*B]:\n  §\n  return f"{value["a"]:{"b"}}"',
    'def f(value):\n  §\n  print(value, file=g); match = type = 1\n  with (a as b, c as d): pass',
  ],
  js: [
    '§\nfunction f(value) { return <a href="/?a=1&b=2">Q&A & more &amp;</a>; }',
    'import defer * as a from "a";\nimport source b from "b";\nexport * from "c" with { type: "json" };\n§\nfunction f(value) {}',
    'class A {\n  static accessor a = 1;\n  accessor #b;\n  §\n  f(value) { return #b in value; }\n}',
    '§\nasync function f(value) { await using a = g(); for (using b of value) h(/[\\p{L}--[a]]/v); }',
    "§\nexport const f = (value) => (\n  <p>\n    Don't & won't\n  </p>\n);",
  ],
  ts: [
    "§\nfunction f(value: import('./a').B[]): import('./a').C<1> {}",
    '§\nfunction f(value) { sql<{ id: number; b: string }>`a`; }',
    'interface A {\n  (a: 1): void\n  <T>(a: T): B\n  <\n    T\n  >(a: T): void\n  in: string\n  §\n  f(value: 1): 1\n}',
    'class A {\n  static accessor a = 1;\n  override accessor b: 1;\n  §\n  f(value) {}\n}',
    'interface A<\n  in out T,\n  out U\n> {\n  §\n  f<const V>(value: V): void;\n}',
    'type A = `\\`a`;\nexport type * as b from "b";\n§\nfunction f(value) { let as = value; as = g(as); }',
    'import defer * as a from "a";\nimport type b = require("b");\n§\nexport default function f(value: unique symbol);',
    'abstract class A {\n  declare static readonly a: 1;\n  protected abstract override get b(): 1;\n  static {}\n  §\n  f(this: A, value?) {}\n}',
    '§\nfunction f<T>(value: T extends [infer U extends 1] ? U : keyof readonly T[]): asserts value is typeof g<T> {}',
    'declare module "a" {\n  global { var a: 1 }\n  §\n  function f(value: { get a(): 1; set a(b); new?(): 1 }): void;\n}',
  ],
  tsx: ['§\nexport const f = <T,>(value: T) => <A<T> b="a&b=c" {...value}>R&D</A>;'],
  java: [
    'class A {\n  §\n  A(int value) { if (value < 0) value = 0; super(value); }\n}',
    'class A {\n  §\n  int f(Object @Nullable ... value) { return switch (value) { case B.C(int _), D _ when g() -> 1; case null, default -> 2; }; }\n}',
    'import module java.base;\n§\nvoid main(String[] value) { if (value.length instanceof byte b) g(); }',
    'value class A {\n  §\n  void f(@B int @C [] value) { int record = 1, sealed = 2, when = 3; }\n}',
  ],
  go: [
    'package p\n§\nfunc F(value int) *int { _ = new(g(1)); return new(value * 2) }',
    'package p\ntype A[T any] = []T\n§\nfunc (a *B) F[T any](value T) { for range 3 {} }',
  ],
  rs: [
    'unsafe extern "C" {\n  pub safe static A: i32;\n  §\n  pub safe fn f(value: i32);\n}',
    '§\nfn f(value: i32) -> impl Sized + use<> { let raw = 1; g(&raw, &raw const value, str!["a"], c"a"); }',
    '§\n#[unsafe(no_mangle)]\nfn f<T: AsyncFn() + ~const A>(value: T) { if let A(a) = value && a { async || 1; } }',
    'pub const trait A {}\nimpl<T: [const] A> const A for T {\n  §\n  default fn f(value: i32) { gen { yield 1 }; }\n}',
  ],
  c: [
    '§\nint f(va_list value) { char *a = va_arg(value, char *); list_for_each(b, &c) { g(container_of(b, struct d, e)); } }',
    'LIB_SETUP(a, const b *, c);\nstatic LIB_DATA int n LIB_GUARDED(m) = 1;\n§\nint f(char *LIB_RESTRICT a, int * _Nullable b, int value LIB_UNUSED);',
    "enum e : unsigned char { A };\nconstexpr typeof_unqual(a) b = 1'0;\n§\n[[nodiscard]] int f(_In_ int value [[maybe_unused]]) { switch (value) { case 1 ... 3: break; } }",
    '§\nvoid f(int value) { asm volatile("a" : "=r"(value) :: "memory"); int b = ({ 1; }); goto *p; }',
  ],
  cpp: [
    'struct A {\n  LIB_FIELDS(A, const b *, , c);\n  §\n  void f(int value);\n};',
    'struct A {\n  template <class B LIB_REQUIRES(!C<B>::d)>\n  LIB_INLINE operator TYPE() & noexcept(e<B>);\n  §\n  auto f(int value) -> int* LIB_NULLABLE {}\n};',
    '§\nvoid f(A* a, void (*value)());',
    '§\nvoid A::f(int value) {\n#ifndef B\n#define C(x) x = 0;\n  LIB_EACH(C)\n#endif\n}',
    'template <class B> struct A : B {\n  using typename B::c;\n  §\n  int f(B value) { (value->*g)(typename B::c{}); }\n};',
    'class A {\n public:\n  LIB_DEPRECATED("a") A(char a);\n  §\n  __host__ __device__ A(int value) : a(value) {}\n};',
    '§\nint f(double value) = delete("no");',
    'struct A : decltype(g(1)) {\n  int a : 3 = 1;\n  §\n  T(max)(B b = B{1}, C value = {1, 2}) const { return 1; }\n};',
    '§\nauto f(int value) -> FILE*;',
    'struct A {\n  §\n  int f(this A&, int value);\n  static int operator()(int a, int b);\n};',
    'class A : public QObject {\n  Q_OBJECT\n signals:\n  void a();\n public slots:\n  §\n  void f(int value);\n};',
    'export module a;\nimport std;\n§\nexport int f(int value) { if consteval { return 1; } g<<<1, 2>>>(value); }',
    '§\ntemplate <class T, LIB_ENABLE_IF(sizeof(T) > 1), class = std::enable_if_t<!a<T>::b && c<T>>>\nauto f(T B::*a, T value) noexcept(noexcept(a < value)) -> int;',
    '§\ntemplate <class... T> requires (A<T> && ...) int f(T... value) { return value...[0]; }',
  ],
  cs: [
    'class A {\n  §\n  int F<T>(int value) where T : B, allows ref struct { var async = value > 0; if (async) value++; }\n}',
    'class A {\n  §\n  void F<T>(params ReadOnlySpan<T> value) where T : allows ref struct { a?.B = 1; g(nameof(List<>)); }\n}',
    'static class A {\n  extension<T>(IList<T> all) where T : B {\n    public bool C => true;\n    §\n    public int F(int value) => value;\n  }\n}',
    'partial class A {\n  public partial int B { get; set => field = value; }\n  public partial event C D;\n  §\n  public partial A(ref readonly int value);\n}',
    'class A {\n  §\n  public void operator +=(int value) { G((ref a, out b) => 1, [with(1), .. value]); }\n}',
    '#:package A@1\n#!/usr/bin/env dotnet\nfile class A {\n  §\n  void F(scoped int value) { var a = $$"""{{value}}"""; }\n}',
  ],
  php: [
    '<?php\nclass A {\n  §\n  function __construct(public int $a { set => $value; }, $value) {}\n}',
    '<?php\nclass A {\n  §\n  function __construct(public private(set) int $a, final protected(set) int $value) {}\n}',
    '<?php\n§\nfunction f($value) { (void) g(); return clone($value, []) |> h(...) |> new A()->b(...); }',
    '<?php\nclass A {\n  public private(set) static int $a;\n  public const int B = 1;\n  public int $c { get => 1; set { } }\n  §\n  function f((A&B)|null $value) { A::{$value}; }\n}\n#[D] const E = 1;',
  ],
  kt: [
    '§\nfun f(value: Int) {\n  val a = B(value)\n  get(a)\n}',
    'class A(b: B = c(1 < 2)) : C(), D by b.e(1), E by b {\n  val g by lazy { 1 }\n  §\n  fun f(value: Int) {}\n}',
    'class A<\n  T : B<T>,\n>\nactual constructor(a: Int) {\n  §\n  fun f(value: Int) {}\n}',
    '§\ncontext(log: Logger, _: A)\nfun f(a: context(B) () -> Unit, value: Int) { println($$"$1 $$value") }',
    '§\nfun f(value: Int) {\n  var open = 1\n  open = 2\n  open(value)\n  set = 1\n  if (suspend(value)) return\n}',
    'class A {\n  val a: List<Int>\n    field = mutableListOf()\n\n  §\n  fun f(value: Any) = when (value) {\n    is B if value.c -> 1\n    else -> 2\n  }\n}',
    '§\nclass A\n  @Inject\n  constructor(val value: Int)',
    '§\ninline fun <T> f(crossinline a: suspend (T) -> B<T>, suspend: (a: T) -> Unit, value: T & Any) { for (a in 1..<2) g() }',
    'class A {\n  typealias B = Int\n  §\n  fun f(@all:C value: Int) { val [c, d] = value\n    (val a, val b) = value }\n}',
    'fun interface A { fun a() }\ndata object B\n§\nfun (() -> Unit)?.f(value: Int) { value as? C<*> ?: return@f }',
  ],
  sol: [
    'contract A layout at 0x1 + 2 is B {\n  uint transient a;\n  §\n  function f(uint value) public { assembly ("memory-safe") { tstore(0, value) } }\n}',
  ],
  rb: ['§\ndef f(value)\n  value.each { it + 1 }\n  g(value:) in {a:}\n  value\n    && 1\nend'],
};

const COMMENTS: Record<string, string> = { py: '"""Doc."""', rb: '# Doc.', go: '// Doc.', cs: '/// Doc.' };

it.each(Object.entries(CASES).flatMap(([extension, texts]) => texts.map((text) => [extension, text] as const)))(
  'reads all of a .%s file: %j',
  async (extension, text) => {
    const file = await parse(`a.${extension}`, `${text.replace('§', COMMENTS[extension] ?? '/** Doc. */')}\n`);
    expect(file.unread).toEqual([]);
    expect(file.symbols.filter(({ doc }) => doc).map(({ parameters }) => parameters.at(-1)?.name)).toEqual(['value']);
  },
);

it('names a conversion that is defined outside its class', async () => {
  const { symbols } = await parse(
    'a.cpp',
    'template <class T>\ninline constexpr A<T>::operator bool() const { return 1; }\n',
  );
  expect(symbols.map(({ qualifiedName }) => qualifiedName)).toEqual(['A.operator bool']);
});
