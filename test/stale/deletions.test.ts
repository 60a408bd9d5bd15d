import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { Checker } from '../support/drift.ts';
import { SAMPLES } from './styles.ts';

const checker = new Checker();
afterAll(() => checker.parser.close());

const TAGS = '/**\n * Do.\n * @param a One.\n * @param size WORDS\n */\n';
const XML = '/// <param name="a">One.</param>\n/// <param name="size">WORDS</param>\n';
const RUST = '/// Do.\n///\n/// # Arguments\n///\n/// * `a` - One.\n/// * `size` - WORDS\n';
const PHP = '<?php\n/**\n * Do.\n * @param $a One.\n * @param $size WORDS\n */\n';
const python = (doc: string, body = 'g(a)') =>
  `def f(«a, size»):\n    """Do.\n\n${doc.replace(/^(?=.)/gm, '    ')}\n    """\n    ${body}\n`;
/** A function that loses its `raise`, after the classes given. */
const raising = (type: string, rest: string, classes = '') =>
  `${classes}def f(a):\n    """Do.\n\n    :raises ${type}: WORDS\n    """\n«    if a:\n        raise ${type}(a)\n»    ${rest}\n`;
const throwing = (rest: string) =>
  `class A {\n/**\n * Do.\n * @throws IllegalArgumentException WORDS\n */\nint f(String a) {\n«if (a == null) throw new IllegalArgumentException();\n»${rest}\n}\n}\n`;
const SPHINX = ':param a: One.\n:param size: WORDS';

/** A file with the part that changes in «», and what takes that part's place. */
type Case = [extension: string, text: string, ...changed: string[]];

const KEPT: Case[] = [
  ['kt', `${TAGS}val f = { «a: Int, size: Int» -> a }\n`, '(a, size)'],
  ['kt', `${TAGS}fun «f(a: Int, size: Int)» {}\n`, 'Int.f(a: Int)'],
  ['rs', `impl A {\n${RUST}fn f(«size: &A», a: u8) {}\n}\n`, '&self'],
  ['js', `${TAGS}const f = «(a, size)» => g(a, size);\n`, '(a) => (size)'],
  ['ts', `${TAGS}const f: Handler = (a«, size») => g(a);\n`, ''],
  ['py', python(SPHINX, 'return «g(a, size)»'), 'a', 'lambda size: g(a, size)'],
  ['rs', `${RUST}fn f(a: u8, «size: u8») {}\n`, 'Json(size): Json<u8>'],
  ['rs', `${RUST}fn f(a: u8, «size: u8») {}\n`, '&size: &u8'],
  ['rs', `${RUST}fn f(a: u8, «size: u8») {}\n`, 'Box { size: n, .. }: Box'],
  ['rs', `${RUST}fn f(a: u8, «size: u8») {}\n`, '_: u8'],
  ['rs', `${RUST}fn f(«a: u8, size: u8») {}\n`, '[a, size]: [u8; 2]'],
  ['cs', `class A {\n${XML}void F(int a«, int size») {}\n}\n`, '\n#if X\n#else\n, int size\n#endif\n'],
  [
    'cs',
    `class A {\n${XML}«void F(int a, int size)»\n{}\n}\n`,
    '#if X\nvoid F(int a)\n#else\nvoid F(int a, int size)\n#endif',
  ],
  ['c', `${TAGS}int f(int a«, int size»);\n`, '\n#if 0\n, int size\n#endif\n'],
  ['c', `${TAGS}«int f(int a, int size);»\n`, '#ifdef X\nint f(int a);\n#else\nint f(int a, int size);\n#endif'],
  ['c', `${TAGS}int f(int a«, int size»);\n`, ' EXTRA_ARGS'],
  ['c', `${TAGS}int f(int a«, int size»);\n`, ', EXTRA_ARGS'],
  ['c', `${TAGS}int f(«int a, int size»);\n`, 'CONTEXT_ int a'],
  ['c', `${TAGS}int f(int a, «int size») { return a; }\n`, 'UNUSED(int size)'],
  ['cpp', `${TAGS}int f(int a, «int size»);\n`, 'int M::*size'],
  ['cpp', `${TAGS}int f(int a, «int size»);\n`, 'int (M::*size)(int) const'],
  ['cpp', `${TAGS}int f(int a, «int size»);\n`, 'int /*size*/'],
  ['js', `${TAGS}function f(«a, size») {}\n`, 'a, [size]'],
  ['js', `${TAGS}function f(«a, size») {}\n`, 'a, { box: { size } }'],
  ['js', `${TAGS}function f(«a, size») { «g(a, size)» }\n`, 'a', 'const { size } = a; g(size)'],
  ['js', `${TAGS}function f(a«, size», ...rest) {}\n`, ''],
  ['ts', `${TAGS}function f(«a: A, size: number») {}\n`, 'a: { size: number }'],
  ['ts', `${TAGS}function f(a: A, «size: number») {}\n`, 'length: bigint, loud: boolean'],
  ['java', `class A {\n${TAGS}void f(int a, «int size») {}\n}\n`, 'Options options'],
  ['java', `${TAGS}class A {\n  A(int a, int size) {}«»\n}\n`, '\n  A() {}'],
  ['kt', `${TAGS}class A(a: Int«, size: Int»)«»\n`, '', ' {\n  var size = 0\n}'],
  ['kt', `${TAGS}val f = { a: Int, «size: Int» -> a }\n`, '(size, b): Box'],
  ['php', `${PHP}function f(«$a, $size») { «g($size);» }\n`, '$a', 'g($a["size"]);'],
  ['rb', '# Do.\n# @param a One.\n# @param size WORDS\ndef f(a, «size»)\nend\n', '(size, b)'],
  ['rb', '# Do.\n# @param a One.\n# @param size WORDS\ndef f(a, «size»)\nend\n', '&size'],
  ['sol', `contract A {\n${TAGS}function f(uint a, «uint size») public {}\n}\n`, 'uint'],
  [
    'sql',
    '-- Do.\n-- @param a One.\n-- @param size WORDS\nCREATE PROCEDURE f(a int, «size int») AS $$ SELECT 1 $$;\n',
    'OUT size int',
  ],
  ['py', python(SPHINX), 'a, loud, length'],
  ['py', python(SPHINX, '«g(size)»'), 'a', 'g(a)'],
  ['py', python(SPHINX, '«g(size)»'), 'a', 'g(a.get("size"))'],
  ['py', python(SPHINX).replace('»', '», **more'), 'a'],
  ['py', `@inject\n${python(SPHINX)}`, 'a'],
  ['py', python('Args:\n    size: Room.\n    a - WORDS'), 'a'],
  ['py', python('Parameters\n----------\na\n    One.\nsize\n    Room.\n\nSide effects\n------------\nWORDS'), 'a'],
  ['java', 'class A {\n/**\n * Do.\n * @param size Room.\n *\n * WORDS\n */\nvoid f(«int size») {}\n}\n', ''],
  ['java', 'class A {\n/**\n * Do.\n * @param size Room. @param a WORDS\n */\nvoid f(«int size, »int a) {}\n}\n', ''],
  ['java', 'class A {\n/**\n * Do.\n * @param <T> WORDS\n */\n«<T> void f(T a)» {}\n}\n', '<K, V> void f(K a)'],
  ['c', '/**\n * Do.\n * @return WORDS\n */\n«int f(void)»;\n', 'void f(int *out)'],
  [
    'py',
    'def f(a):\n    """Do.\n\n    :raises ValueError: WORDS\n    """\n«    try:\n        return int(a)\n    except ValueError:\n        raise ValueError(a)»\n',
    '    return int(a)',
  ],
  ['py', raising('Refusal', 'elsewhere(a)'), ''],
  ['py', raising('ValueError', 'return int(a)'), ''],
  ['py', raising('TypeError', 'return a + 1'), ''],
  ['py', raising('Refusal', 'return indirect(a)', 'class Refusal(Exception): pass\n'), ''],
  ['py', raising('Denial', 'return run(a)', 'class Denial(Exception): pass\nclass Veto(Denial): pass\n'), ''],
  ['java', throwing('return Integer.parseInt(a);'), ''],
  ['ts', '/** @throws {Fault} WORDS */\nasync function f(a) {\n«if (!a) throw new Fault();\n»return await a;\n}\n', ''],
  ['rb', '# Do.\n# @raise [ArgumentError] WORDS\ndef f(a)\n«  raise ArgumentError unless a\n»  Integer a\nend\n', ''],
];

const DELETED: Case[] = [
  ['py', raising('ValueError', 'return a'), ''],
  ['py', raising('Unused', 'return int(a)', 'class Unused(Exception): pass\n'), ''],
  ['java', throwing('return 1;'), ''],
  ['rs', `${RUST}fn f(a: u8«, size: u8») {}\n`, ''],
  ['c', `${TAGS}int f(const char *a«, int size») {\n#if X\n  g();\n#endif\n}\n`, ''],
  ['c', `${TAGS}int f(«int size, »FILE *a, ...);\n`, ''],
  ['c', `${TAGS}typedef int (*f)(int (*a)(int b)«, int size»);\n`, ''],
  ['cpp', `struct A {\n${TAGS}A(const std::vector<int> &a = {}«, int size = 0») : b(a) {}\n};\n`, ''],
  ['cs', `class A {\n${XML}void F([In] ref int a«, int size») {}\n}\n`, ''],
  ['js', `${TAGS}function f(«size, »a, { b }) {}\n`, ''],
  ['py', python(SPHINX, '«g(size)»'), 'a', 'size = 3\n    g(size)'],
  ['py', python(SPHINX, '«g(a, size)»').replace('a, size»', 'size, b, a»'), 'b, a', 'g(a)'],
  ['py', python('Args:\n    a: One.\n    size: Some\n        more.\n\n        WORDS'), 'a'],
  ['py', python('Parameters\n----------\na\n    One.\nsize\n    WORDS\n\nSide effects\n------------\nKEPT'), 'a'],
  [
    'py',
    'def f(a)« -> int»:\n    """Do.\n\n    Returns\n    -------\n    int\n        WORDS\n\n    .. versionadded:: KEPT\n    """\n    «return 1»\n',
    ' -> None',
    'g()',
  ],
  ['c', '/**\n * Do.\n * @param a One.\n * @param size WORDS\n *\n * KEPT\n */\nint f(int a«, int size»);\n', ''],
];

test.each([
  ['kept, since its subject may still exist', KEPT, true],
  ['deleted, since its subject is gone', DELETED, false],
])('an entry is %s', async (_, cases, isKept) => {
  const rows = cases.map(([extension, text, ...changed], at) => ({
    path: `a${at}.${extension}`,
    before: text.replace(/[«»]/g, ''),
    after: text.replace(/«[^»]*»/g, () => changed.shift() ?? ''),
  }));
  const files = (side: 'before' | 'after') => Object.fromEntries(rows.map((row) => [row.path, row[side]]));
  const elsewhere = { 'z.py': 'def elsewhere(a):\n    raise Refusal(a)\ndef indirect(a):\n    elsewhere(a)\n' };
  const { repaired } = await checker.run({ ...files('before'), ...elsewhere }, files('after'));
  for (const { path, after } of rows) {
    const text = repaired[path] ?? after;
    expect.soft([text.includes('WORDS'), text.includes('KEPT')], text).toEqual([isKept, after.includes('KEPT')]);
  }
});

describe('a dbt column', () => {
  const entry = (name: string, words = name) => `      - name: ${name}\n        description: ${words}\n`;
  const run = async (columns: string, entries = entry('id') + entry('size') + entry('size.height')) => {
    const head = 'models:\n  - name: m\n    columns:\n';
    const project = { 'dbt_project.yml': 'name: a\n', 'models/m.yml': head + entries };
    const { repaired, found } = await checker.run(
      { ...project, 'models/m.sql': 'select id, size from t\n' },
      { 'models/m.sql': `select ${columns} from t\n` },
    );
    expect(found).not.toEqual([]);
    return repaired['models/m.yml']?.slice(head.length);
  };

  test('takes its fields along when it is renamed while another is added', async () => {
    expect(await run('t.size as box, id, added')).toBe(
      entry('id') + entry('box', 'size') + entry('box.height', 'size.height'),
    );
  });

  test('takes its fields along when it is gone', async () => expect(await run('id')).toBe(entry('id')));

  test.each([
    ['id, round(size) as box, added', undefined],
    ['id, size.height', undefined],
    ['id, box + 1 as box, added', `${entry('id') + entry('size') + entry('added')}      - name: box\n`],
    ['id, sum(other)', undefined],
    ['id', entry('size', '&words Room.') + entry('id', '*words')],
    ['id', entry('size') + entry('size.height')],
  ])('keeps its entry under %j', async (columns, entries) => expect(await run(columns, entries)).toBeUndefined());
});

test('no repair loses the words of an entry whose subject still exists', async () => {
  /** How else each language can declare a parameter, given its usual declaration and its name. */
  const DISGUISES: Record<string, (usual: string, name: string) => string> = {
    js: (_, name) => `[${name}]`,
    ts: (_, name) => `{ ${name} }: Box`,
    rs: (_, name) => `(${name}, _): (u8, u8)`,
    rb: (_, name) => `(${name}, _)`,
    c: () => 'int',
    cpp: (_, name) => `int Box::*${name}`,
    sol: () => 'uint',
    sql: (usual) => `OUT ${usual}`,
    cs: (usual) => `\n#if X\nlong other\n#else\n${usual}\n#endif\n`,
  };
  const OLD = ['rows', 'pos', 'last'];
  const WORDS = ['How many there are.', 'Where to look.', 'Where to stop.'];
  const edit = fc.record({
    fates: fc.array(fc.constantFrom('kept', 'renamed', 'disguised', 'removed'), { minLength: 3, maxLength: 3 }),
    added: fc.subarray(['extra', 'flag']),
    places: fc.option(fc.array(fc.nat(9), { minLength: 5, maxLength: 5 })),
  });
  const trials = Object.values(SAMPLES).flatMap(({ path, write }, style) =>
    fc.sample(edit, { seed: 15 + style, numRuns: 25 }).map(({ fates, added, places }, at) => {
      const names = OLD.flatMap((name, index) =>
        fates[index] === 'removed' ? [] : fates[index] === 'renamed' ? (['one', 'two', 'three'][index] ?? []) : name,
      ).concat(added);
      const placeOf = (name: string) => places?.[names.indexOf(name)] ?? 0;
      let after = write(
        OLD,
        names.toSorted((a, b) => placeOf(a) - placeOf(b)),
        'it',
      );
      for (const name of OLD.filter((_, index) => fates[index] === 'disguised')) {
        const declared = new RegExp(String.raw`(?<=[(,] ?)(?:u?int )?${name}(?:: \w+| int)?(?=[,)])`);
        after = after.replace(declared, (usual) => DISGUISES[path.split('.')[1] ?? '']?.(usual, name) ?? usual);
      }
      return { path: `t${style}_${at}/${path}`, before: write(OLD, OLD, 'it'), after, fates };
    }),
  );
  const files = (side: 'before' | 'after') => Object.fromEntries(trials.map((one) => [one.path, one[side]]));
  const { repaired } = await checker.run(files('before'), files('after'));

  const losses = trials.flatMap(({ path, after, fates }) =>
    WORDS.flatMap((words, at) => ((repaired[path] ?? after).includes(words) ? [] : { after, words, fate: fates[at] })),
  );
  expect(losses.filter(({ fate }) => fate !== 'removed')).toEqual([]);
  // Deleting nothing would satisfy the rule too.
  expect(losses.length).toBeGreaterThan(10);
});
