import { describe, expect, it } from 'vitest';
import { docs, documentAll, outline, parse, symbol, tryParse } from './support.ts';

/** Each case is the file as it must end up. The lines that start with `+` are the ones to be written. */
function fromMarked(marked: string): { before: string; after: string } {
  const lines = marked.split('\n');
  return {
    before: lines.filter((line) => !line.startsWith('+')).join('\n'),
    after: lines.map((line) => line.replace(/^\+/, '')).join('\n'),
  };
}

describe('a new comment', () => {
  it.each([
    ['a.py', 'def f():\n+  """Doc."""\n  return """text"""'],
    ['a.py', 'def f():\n+  """Doc."""\n  f"not a {docstring}"'],
    ['a.py', 'def f(\n  a,\n  b,\n):  # noqa\n+  """Doc."""\n  # Check first.\n  pass'],
    ['a.py', 'def f(a):\n  # type: (int) -> int\n+  """Doc."""\n  return a'],
    ['a.py', 'class A:\n+\t"""Doc."""\n+\n\t@property\n\tdef size(self): ...'],
    ['a.py', 'def f(): \\\n  return 1'],
    [
      'a.ts',
      '+/** Doc. */\n@A({\n  a: 1,\n})\n@B({\n  b: 2,\n})\nexport class C {\n+  /** Doc. */\n  @D()\n  @E()\n  f() {}\n}',
    ],
    ['a.ts', '+/** Doc. */\n// @ts-expect-error\n\nexport function f() {}'],
    [
      'a.js',
      '/* eslint-disable */\n\n+/** Doc. */\n// eslint-disable-next-line no-shadow\n/* istanbul ignore next */\nfunction f() {}',
    ],
    ['a.js', '#!/usr/bin/env node\n+\n+/** Doc. */\nfunction f() {}'],
    ['a.js', '/** @license MIT */\n+\n+/** Doc. */\nfunction f() {}'],
    ['a.js', '/** @typedef {string} Id */\n\n+/** Doc. */\n/* @__NO_SIDE_EFFECTS__ */ function f() {}'],
    ['a.js', 'run(); function f() {}'],
    ['a.go', 'package a\n\n// --- Meters ---\n+\n+// Doc.\ntype T int'],
    ['a.rb', '# ==========\n# Meters\n# ==========\n+\n+# Doc.\nclass A; end'],
    ['a.java', '/** ---- Meters ---- */\n+\n+/** Doc. */\nclass A {}'],
    ['a.php', '<?php\n+/** Doc. */\n// @psalm-suppress UnusedClass\nclass A {}'],
    ['a.sol', '+/** Doc. */\n// solhint-disable-next-line func-name-mixedcase\nfunction F() {}'],
    ['a.sol', '+/// Doc.\n/// forge-lint: disable-next-line(mixed-case-function)\nfunction F() {}'],
    ['a.sol', '+/// Doc.\n/// forge-config: default.fuzz.runs = 9\nfunction f() {}'],
    ['a.sol', '+/** Doc. */\n// forge-lint: disable-next-item(mixed-case-function)\nfunction F() {}'],
    ['a.rs', '+/// Doc.\n/// cbindgen:ignore\npub fn f() {}'],
    ['a.cpp', '+/// Doc.\n/// NOLINTNEXTLINE(misc-a)\nint f();'],
    ['a.go', 'package a\n\n+// Doc.\n+//\n//go:noinline\nfunc F() {}'],
    ['a.go', 'package a\n\n//go:generate stringer\n\n+// Doc.\ntype T int'],
    ['a.go', 'package a\n\n+// Doc.\n// +genclient\ntype T int'],
    ['a.go', 'package a\n\nvar n = 1 // one\n+\n+// Doc.\nfunc F() {}'],
    ['a.go', 'package a\n\n// Copyright 2020 A.\n+\n+// Doc.\nfunc F() {}'],
    ['a.rb', '#!/usr/bin/env ruby\n# frozen_string_literal: true\n+\n+# Doc.\ndef f; end'],
    ['a.rb', '# Copyright (c) 2020 A.\n# All rights reserved.\n\n+# Doc.\ndef f; end'],
    ['a.rb', 'x = 1\n# rubocop:enable A\n+# Doc.\n# rubocop:disable B\ndef f; end'],
    ['a.rb', '+# Doc.\nsig { void }\nprivate def f; end'],
    ['a.rs', '//! The crate.\n\n+/** Doc. */\n#[inline]\n#[must_use]\npub fn f() {}'],
    ['a.java', '/** Copyright 2020 A. */\n\n+/** Doc. */\n@A\npublic class C {}'],
    ['a.kt', '+/** Doc. */\n@Suppress("a")\n@B(\n  (1),\n)\nfun f() {}'],
    ['a.php', '<?php\n+/** Doc. */\n// phpcs:ignore\n#[A]\nfunction f() {}'],
    ['a.php', '<?php function f() {}'],
    ['a.cs', '+/// Doc.\n#if NET\n[Serializable]\n#endif\npublic class C {}'],
    ['a.cs', '#if NET\n+/// Doc.\npublic class C {}\n#else\n+/// Doc.\npublic class D {}\n#endif'],
    ['a.c', '/** @file */\n\n+/** Doc. */\nMUST_CHECK\nstatic int\nf(void);'],
    ['a.c', '#if 0\nint f(void);\n#else\n+/** Doc. */\nint g(void);\n#endif'],
    ['a.cpp', 'LIB_BEGIN_NAMESPACE\n+/** Doc. */\n// NOLINTNEXTLINE\ntemplate <class T>\n[[nodiscard]] T f();'],
    ['a.cpp', '+/** Doc. */\nextern "C" int f();\nextern "C" {\n+/** Doc. */\nint g();\n}'],
  ])('goes where it must in %s: %j', async (path, marked) => {
    const { before, after } = fromMarked(marked);
    expect(await documentAll(path, before)).toBe(after);
    expect((await parse(path, before)).symbols.filter(({ doc }) => doc)).toEqual([]);
  });
});

describe('an existing doc comment', () => {
  it.each([
    ['a.py', 'def f():\n  # Remark.\n  r"""Doc."""', 'r"""Doc."""'],
    ['a.py', 'def f():\n  ("Doc" ".")', '("Doc" ".")'],
    ['a.py', 'def f():\n  b"bytes"', null],
    ['a.ts', '/** Doc. */\n@A({\n})\n@B()\nexport class f {}', '/** Doc. */'],
    ['a.ts', '/** Old. */\n/** Doc. */\n\n// eslint-disable-next-line\nexport const f = () => 1;', '/** Doc. */'],
    ['a.ts', 'let a; /** About a. */\nfunction f() {}', null],
    ['a.js', '/**\n * @fileoverview The file.\n */\nfunction f() {}', null],
    ['a.java', 'package a;\n/** Doc. Copyright 2020 A. */\n// Remark.\nclass f {}', '/** Doc. Copyright 2020 A. */'],
    ['a.go', 'package a\n// Doc.\n//\n//go:noinline\nfunc f() {}', '// Doc.'],
    ['a.go', 'package a\n// One.\n//nolint:all\n// Two.\nfunc f() {}', '// One.\n//nolint:all\n// Two.'],
    ['a.go', 'package a\n// Remark.\n\nfunc f() {}', null],
    ['a.java', '/// One.\n///\n/// Two.\n@A\nclass f {}', '/// One.\n///\n/// Two.'],
    ['a.java', '/// Remark.\n\n/// Doc.\nclass f {}', '/// Doc.'],
    ['a.rb', '#-----\n# Adds one.\n#-----\ndef f; end', '#-----\n# Adds one.\n#-----'],
    ['a.php', '<?php\n/** @psalm-suppress A */\nfunction f() {}', '/** @psalm-suppress A */'],
    ['a.go', 'package a\n/* Doc. */\nfunc f() {}', '/* Doc. */'],
    [
      'a.go',
      'package a\n// f makes a\n// global thing, by\n// type: see the region\nfunc f() {}',
      '// f makes a\n// global thing, by\n// type: see the region',
    ],
    ['a.rs', '#[inline]\n/// Doc.\nfn f() {}', '/// Doc.'],
    ['a.rs', '/// One.\n\n/// Two.\nfn f() {}', '/// One.\n\n/// Two.'],
    ['a.rs', '/// Doc.\n/// SAFETY: none.\nfn f() {}', '/// Doc.\n/// SAFETY: none.'],
    ['a.rs', '#[doc = include_str!("f.md")]\nfn f() {}', '#[doc = include_str!("f.md")]'],
    ['a.rs', 'fn f() {\n  //! Doc.\n}', '//! Doc.'],
    ['a.rs', '//// Remark.\nfn f() {}', null],
    ['a.c', '/*! Doc. */\nint f(void);', '/*! Doc. */'],
    ['a.c', 'int f(void); ///< Doc.\n', '///< Doc.'],
    ['a.c', 'int a; /**< About a. */\nint f(void);', null],
    ['a.c', '/** About N. */\n#define N 1\nint f(void);', null],
    ['a.c', '/** Doc. */\n#if N\nint f(void);\n#endif', '/** Doc. */'],
    ['a.c', '/** @name Group\n * @{ */\nint f(void);', null],
    ['a.c', '/********/\nint f(void);', null],
    ['a.cpp', '//! Doc.\nstruct f {};', '//! Doc.'],
    ['a.cs', '/// Doc.\n#pragma warning disable 1\nclass f {}', '/// Doc.'],
    ['a.php', '<?php\n#[A]\n/** Doc. */\nfunction f() {}', '/** Doc. */'],
    ['a.rb', '##\n# Doc.\n\ndef f; end', '##\n# Doc.'],
    ['a.rb', '=begin\nDoc.\n=end\ndef f; end', '=begin\nDoc.\n=end'],
    ['a.rb', '# Remark.\n\n\ndef f; end', null],
    ['a.sol', '/// Doc.\n/// forge-lint: disable-next-line(a)\nfunction f() {}', '/// Doc.'],
    ['a.sol', '/// forge-lint: disable-next-item(a)\n/// Doc.\nfunction f() {}', '/// Doc.'],
    ['a.sol', '/// Doc.\n/// solhint-disable\n/// More.\nfunction f() {}', '/// Doc.\n/// solhint-disable\n/// More.'],
    ['a.rs', '/// auto-disable when idle.\nfn f() {}', '/// auto-disable when idle.'],
    ['a.sol', '/// Doc.\n// solhint-disable-next-line\nfunction f() {}', '/// Doc.'],
  ])('is read as its own tool reads it in %s: %j', async (path, text, doc) => {
    expect(await docs(path, text)).toEqual({ f: doc });
  });

  it.each([
    ['a.sol', '  /* @dev Doc.\n   */\n  function f() {}', '  /** @dev Doc.'],
    ['a.sol', '// @notice Doc.\nfunction f() {}', '/// @notice Doc.'],
    ['a.js', '/*\n * @param a Doc.\n */\nfunction f(a) {}', '/**'],
    ['a.cs', '// <summary>Doc.</summary>\nclass f {}', '/// <summary>Doc.</summary>'],
  ])('is nearly there in %s: %j', async (path, text, mended) => {
    const before = await parse(path, text);
    expect(before.symbols[0]).toMatchObject({ doc: null, nearMiss: { line: 1, text: mended } });
    const after = await parse(path, text.replace(/.*/, mended));
    expect(after.symbols[0]?.doc).not.toBeNull();
    expect(after.fingerprint).toBe(before.fingerprint);
  });

  it.each([
    ['a.js', '/* Remark. */\nfunction f() {}'],
    ['a.java', '// @param a Remark.\nclass f {}'],
    // solc would reject the mended comment.
    ['a.sol', '/* @param old Remark. */\nfunction f(uint a) {}'],
  ])('is not suspected in %s: %j', async (path, text) => {
    expect(await symbol(path, text)).toMatchObject({ nearMiss: null, traits: expect.arrayContaining(['commented']) });
  });
});

describe('what stands above a class', () => {
  const LANGUAGES = [
    ['a.py', '#', 'class A: pass'],
    ['a.php', '<?php\n//', 'class A {}'],
    ...['a.ts', 'a.java', 'a.cs', 'a.kt'].map((path) => [path, '//', 'class A {}']),
    ['a.rs', '//', 'struct A;'],
    ['a.cpp', '//', 'class A {};'],
  ];
  it.each<readonly [string, boolean]>([
    ...['--- Meters ---', '=== Water meters', '*** METERS ***', '── Meters ──', '~~~ Meters ~~~'].map(
      (text) => [text, false] as const,
    ),
    ...['@psalm-suppress A', 'pyre-ignore[13]', 'NOPMD', 'sourcery skip: a', 'LCOV_EXCL_START'].map(
      (text) => [text, false] as const,
    ),
    ['Counts water --- in litres', true],
    ['ignore the meters that leak', true],
  ])('is %j taken for its comment: %s', async (text, expected) => {
    for (const [path = '', opener, code] of LANGUAGES) {
      const { traits } = await symbol(path, `${opener} ${text}\n${code}\n`);
      expect(traits.includes('commented'), path).toBe(expected);
    }
  });
});

describe('a syntax error', () => {
  it.each([
    ['a.py', 'def a():\n  pass\n\ndef bad():\n  x = = 1\n\ndef z():\n  pass\n'],
    ['a.ts', 'function a() {}\n\nfunction bad() { x = = 1; }\n\nfunction z() {}\n'],
    ['a.go', 'package p\n\nfunc a() {}\n\nfunc bad() { x = = 1 }\n\nfunc z() {}\n'],
    ['a.rs', 'fn a() {}\n\nfn bad() { x = = 1; }\n\nfn z() {}\n'],
    ['a.c', 'void a() {}\n\nvoid bad() { x = = 1; }\n\nvoid z() {}\n'],
    ['a.php', '<?php\nfunction a() {}\n\nfunction bad() { $x = = 1; }\n\nfunction z() {}\n'],
    ['a.rb', 'def a; end\n\ndef bad\n  x = = 1\nend\n\ndef z; end\n'],
    ['a.sol', 'function a() {}\n\nfunction bad() { x = = 1; }\n\nfunction z() {}\n'],
  ])('in a body costs nothing but that body in %s', async (path, text) => {
    const { symbols } = await parse(path, text);
    expect(symbols.map(({ name, traits, slot }) => [name, traits.includes('partly-read'), slot !== null])).toEqual([
      ['a', false, true],
      ['bad', true, true],
      ['z', false, true],
    ]);
    await documentAll(path, text);
  });

  it.each([
    ['a.java', 'class A {\n  void a() {}\n  <T void bad(int a, ] {}\n  void z() {}\n}\n'],
    ['a.kt', 'class A {\n  fun a() {}\n  fun bad(a: Int, class: ) when {}\n  fun z() {}\n}\n'],
    ['a.ts', 'class A {\n  a() {}\n  bad(a: <, class ( {}\n  z() {}\n}\n'],
    ['a.cpp', 'class A {\n  void a();\n  template <class ( void bad(;\n  void z();\n};\n'],
  ])('in a signature costs no neighbour in %s, and its line is given', async (path, text) => {
    const { symbols, unread } = await parse(path, text);
    const sound = symbols.filter(({ traits }) => !traits.includes('syntax-error'));
    expect(sound.map(({ qualifiedName }) => qualifiedName)).toEqual(['A', 'A.a', 'A.z']);
    expect(new Set(unread.map(({ line }) => line))).toEqual(new Set([3]));
  });

  it.each([
    ['a.py', (name: string, junk: string) => `def ${name}(a):\n  g(a${junk})\n\n`],
    ['a.rb', (name: string, junk: string) => `def ${name}(a)\n  g(a${junk})\nend\n\n`],
    ['a.ts', (name: string, junk: string) => `const ${name} = (a) =>\n  g(a${junk});\n`],
  ])('in each of many bodies is laid to those alone in %s', async (path, write) => {
    const names = Array.from({ length: 40 }, (_, at) => (at % 4 === 0 ? `bad${at}` : `good${at}`));
    const { unread } = await parse(
      path,
      names.map((name) => write(name, name.startsWith('bad') ? ' ? (' : '')).join(''),
    );
    expect(unread.map(({ symbol }) => symbol)).toEqual(names.filter((name) => name.startsWith('bad')));
  });

  it('leaves no slot where a lost brace has moved a declaration', async () => {
    const text = 'function a() {}\nfunction outer( {\n  function local() {}\n}\n';
    const { symbols } = await parse('a.js', text);
    expect(symbols.filter(({ slot }) => slot).map(({ name }) => name)).toEqual(['a']);
  });

  it('skips a file with nothing usable, and says where', async () => {
    expect(await tryParse('a.py', '\n\ndef f(:\n')).toEqual({
      path: 'a.py',
      skipped: 'syntax-error',
      line: 3,
      detail: 'It has a syntax error near line 3.',
    });
    expect(await outline('a.py', '')).toEqual([]);
  });
});
