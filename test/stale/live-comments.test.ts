import { afterAll, expect, test } from 'vitest';
import { Checker } from '../support/drift.ts';

const checker = new Checker();
afterAll(() => checker.parser.close());

/** One declaration of `oldName` for each language, which the change renames. */
const DECLARATIONS: Record<string, string> = {
  py: 'def oldName(x):\n    return x\n',
  js: 'export function oldName(x) { return x; }\n',
  java: 'class Z { int oldName(int x) { return x; } }\n',
  kt: 'fun oldName(x: Int) = x\n',
  go: 'package a\n\nfunc oldName(x int) int { return x }\n',
  rs: 'fn oldName(x: u8) -> u8 { x }\n',
  c: 'int oldName(int x) { return x; }\n',
  cs: 'class Z { int oldName(int x) { return x; } }\n',
  php: '<?php\nfunction oldName($x) { return $x; }\n',
  rb: 'def oldName(x)\n  x\nend\n',
  sol: 'contract Z { event oldName(uint x); }\n',
  sql: 'CREATE VIEW oldName AS SELECT id FROM t;\n',
};

const block = (text: string) => `/**\n${text.replace(/^/gm, ' * ').replace(/ +$/gm, '')}\n */\n`;
const lines = (margin: string, text: string) => `${text.replace(/^/gm, `${margin} `).replace(/ (?=\t|$)/gm, '')}\n`;
const py = (text: string) => ['py', `def f(p):\n    """${text.replace(/\n(?=.)/g, '\n    ')}\n    """\n    return p\n`];
const js = (text: string) => ['js', `${block(text)}function f(p) {}\n`];
const java = (text: string) => ['java', `${block(text)}class A {}\n`];
const c = (text: string) => ['c', `${block(text)}int f(int p);\n`];
const php = (text: string) => ['php', `<?php\n${block(text)}function f($p) {}\n`];
const go = (text: string) => ['go', `package a\n\n${lines('//', text)}func f() {}\n`];
const rust = (text: string, item = 'fn f() {}') => ['rs', `${lines('///', text)}${item}\n`];
const cs = (text: string) => ['cs', `${lines('///', text)}class A {}\n`];
const ruby = (text: string) => ['rb', `${lines('#', text)}def f(p)\nend\n`];

/** `PROSE` must follow the rename, and `CODE` must not. */
const CASES = [
  php('Runs after PROSE.\n\n@Route("/a", name="CODE")'),
  php('@ORM\\Table(\n    name=CODE,\n\n    about="the CODE of it"\n)\n@param int $p Given to PROSE().'),
  php('@dataProvider CODE\n@see PROSE()'),
  php('@Given the user runs CODE'),
  php('Checked. @Assert\\Callback(callback=CODE) and so on.'),
  php('@return int What PROSE gives.\n@Security(is_granted(CODE))'),
  ['php', '<?php\n/** @Column(name="CODE") */\nclass A {}\n'],
  js('Lists them as PROSE does.\n@openapi\n/a:\n  get:\n    operationId: CODE\n\n/b:\n  summary: Calls the CODE'),
  js('Like {@link PROSE}.\n@example\nconst a = CODE(1);\n\nCODE(2) is the same\n@returns What PROSE does.'),
  js('Use it so:\n\n```js\nCODE(1)\n```\n\nThen call PROSE.'),
  js("Emits the \"CODE\" event, or 'CODE', and it's PROSE that doesn't."),
  js('@api {get} /a Lists them\n@apiName CODE'),
  ['js', 'import(/* webpackChunkName: "CODE" */ "./a.js");\n'],
  ['js', 'import(/* webpackChunkName: CODE */ "./a.js");\n'],
  ['js', '/* exported CODE */\nlet a;\n'],
  ['js', '/** @jsx CODE */\nlet a;\n'],
  ['js', 'let a /*: typeof CODE */;\n'],
  ['js', 'const q = /* CODE */ `a`;\n'],
  ['js', '// [START CODE]\nlet a;\n// TODO: drop PROSE\nlet b;\n// calls PROSE\nlet c;\n'],
  ['js', '// CHECK: a call to CODE\nlet a;\n// tag::CODE[]\n'],
  py('Like PROSE.\n\n>>> CODE(1)\nCODE is the one\n\nAfter PROSE.'),
  py('Lists them.\n---\noperationId: CODE\ndescription: Runs the CODE.'),
  py('Lists them.\n\nresponses:\n  200:\n    description: What the CODE gives'),
  py('CODE : CODE COMMA NAME\n     | CODE'),
  py('expr : a CODE'),
  py('rule ::= CODE term'),
  py('Use it so::\n\n    CODE is here\n\nOr as PROSE.'),
  py('Do.\n\n.. code-block:: python\n\n    CODE(1)\n\n.. note::\n\n    It needs PROSE.'),
  py('Do.\n\nArgs:\n    p: Given to\n        PROSE.\n\n        And then to PROSE.\n\nExample:\n    run the CODE'),
  py('Do.\n\nSee Also\n--------\nPROSE : The other one.\n\nNotes\n-----\nIt needs ``PROSE``.'),
  py('Usage: tool CODE [--all]'),
  py('Answer with {CODE} in the text.'),
  ['py', 'def t_a(t):\n    r"CODE|b"\n    return t\n'],
  ['py', '"""Runs the CODE."""\nparser = Parser(description=__doc__)\n# Needs PROSE.\n'],
  ['py', 'a = 1  # pylint: disable=CODE\nb = 2  # noqa: CODE\nc = 3  # as in PROSE\n'],
  go('f runs after PROSE.\n@ID CODE\n@param a query string true CODE'),
  go('swagger:route GET /a tag CODE\n\nIt runs PROSE.'),
  go('f is used so:\n\n\tCODE(1)\n\nand after PROSE.\n+kubebuilder:default=CODE'),
  go('f needs:\n  - one thing, and\n    then PROSE\n  - PROSE'),
  ['go', 'package a\n\n//sys CODE(a int) (err error)\n\n//go:generate mock CODE\n'],
  [
    'go',
    'package a\n\n// int run(void) {\n//   /* wraps the CODE */\n// }\nimport "C"\n\n// Needs PROSE.\nvar a = 1\n',
  ],
  ['go', 'package a\n\nimport (\n\t/* extern int CODE(int) in the lib */\n\t"C"\n)\n'],
  ['go', 'package a\n\nfunc ExampleA() {\n\ta()\n\t// Output:\n\t// the CODE is done\n}\n'],
  rust('Like [`PROSE`].\n\n```\nassert_eq!(name(), "CODE");\nCODE(1);\n```\n\n[`PROSE`]: crate::PROSE'),
  rust('Do.\n\n    CODE is here\n\n~~~\nCODE(1)\n~~~'),
  rust('the `CODE` is missing', '#[derive(Debug, Display)]\nstruct E;'),
  rust('Made by `PROSE`.', '#[derive(Debug, serde::Serialize)]\nstruct E;'),
  ['rs', '#[derive(Documented)]\nenum E {\n    /// no `CODE`\n    A,\n}\n'],
  ['rs', 'fn f() {} //~ ERROR cannot find `CODE`\n'],
  java('Like {@link Z#PROSE(int)}.\n<pre>{@code\nz.CODE(1);\n}</pre>\nOr {@code PROSE}.'),
  java('Do.\n{@snippet :\n  the CODE(1)\n}\n@hibernate.property column=CODE'),
  java('Do.\n@test\n@run main CODE'),
  c('Like PROSE().\n@code\nCODE(1);\n@endcode\n\\dot\na -> CODE\n\\enddot\nOr PROSE().'),
  ['c', '/*@ requires CODE(a) > 0 in all; */\nint f(int a);\n'],
  ['c', '// RUN: tool --entry CODE\nint a; // expected-error {{no CODE in it}}\n'],
  cs('<summary>See <see cref="Z.PROSE"/> and <c>PROSE</c>.</summary>\n<code>\nz.CODE(1);\n</code>'),
  cs('<include file="a.xml" path="doc/CODE" />'),
  ruby('Like {#PROSE} and +PROSE+.\n\n  CODE(1) #=> 1\n\n@!method CODE(a)'),
  ruby('@rbs CODE: Integer'),
  ['kt', `${block('See [PROSE].\n@sample a.CODE')}class B\n`],
  ['sol', '/// @notice Emits {Z-PROSE}.\n/// @custom:oz-renamed-from CODE\ncontract B {}\n'],
  ['sql', '-- query: CODE :many\nSELECT 1;\n'],
  ['sql', '-- depends_on: {{ ref(CODE) }}\nSELECT 1;\n'],
  ['sql', 'SELECT 1;\n-- Feeds PROSE.\n--undo drop view CODE if it is there\n'],
  ['sql', 'SELECT /*+ INDEX(t CODE) */ 1;\n'],
  js('@type {PROSE}'),
  java('@see Z#PROSE(int)'),
  php('Lists them. @ID CODE'),
  py('summary: Runs the CODE\ntags: [CODE]'),
  py('Do.\n\nExamples:\n    CODE is one\n\n    CODE is two\nNote:\n    It needs PROSE.'),
] as [string, string][];

/** Each language has a name of its own, so that no other keeps it alive. */
const spell = (text: string, extension: string, prose: string) =>
  text.replace(/CODE|oldName/g, `oldName${extension}`).replaceAll('PROSE', `${prose}${extension}`);

test('a rename is written into prose alone, and reported elsewhere', async () => {
  const declaring = (name: string) =>
    Object.entries(DECLARATIONS).map(([end, code]) => [`z.${end}`, code.replace('oldName', name + end)]);
  const citing = CASES.map(([end, text], at) => [`a${at}.${end}`, spell(text, end, 'oldName')]);
  const { repaired, suggestions } = await checker.run(
    Object.fromEntries([...declaring('oldName'), ...citing]),
    Object.fromEntries(declaring('newName')),
  );
  CASES.forEach(([end, text], at) => {
    expect.soft(repaired[`a${at}.${end}`] ?? spell(text, end, 'oldName')).toBe(spell(text, end, 'newName'));
  });
  // A language whose rename went unseen would pass without being tried.
  const tried = new Set(suggestions.map(({ path }) => path.split('.')[1]));
  expect([...tried].sort()).toEqual(Object.keys(DECLARATIONS).sort());
  const own = suggestions.filter(({ path }) => path === 'a0.php');
  expect(own.map(({ edit, drift }) => [drift?.location.line, edit !== null])).toEqual([
    [3, true],
    [5, false],
  ]);
});
