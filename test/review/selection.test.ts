import { describe, expect, test } from 'vitest';
import { Project } from '../support/project.ts';
import { SURE, UNSURE } from '../support/scripted-writer.ts';
import { pythonFunction as fn } from '../support/sources.ts';

const SETTINGS = '.github/docwren.yml';
const PARSE = `def parse(text, strict=False):
    lines = [line.strip() for line in text.split('\\n') if line]
    pairs = dict(line.split('=', 1) for line in lines)
    if strict and not pairs:
        raise ValueError(text)
    return pairs
`;

describe('what counts as new', () => {
  test('annotations, layout, a move and a rename are not, and no model is asked', async () => {
    const annotated = PARSE.replace(
      'text, strict=False)',
      '\n    text: str,\n    strict: bool = False,\n) -> dict[str, str]',
    ).replaceAll("'", '"');
    const project = await Project.create(
      { 'a.py': PARSE, 'b.py': fn('rank') + fn('stay'), 'old.py': fn('sort'), 'c.py': fn('merge') },
      {
        'a.py': annotated,
        'b.py': fn('stay'),
        'moved.py': fn('rank'),
        'old.py': null,
        'new.py': fn('sort'),
        'c.py': fn('merge').replace('def merge', 'def combine'),
      },
    );
    expect(await project.outcomes()).toEqual({ parse: 'old', combine: 'old' });
    expect([project.writer.tasks, project.writer.embedded]).toEqual([[], []]);
  });

  test('a rewrite is; a touch is only under `scope: changed` or --all', async () => {
    const project = await Project.create(
      { 'a.py': PARSE, 'b.py': fn('rank') + fn('stay') },
      {
        'a.py': PARSE.replace('ValueError', 'KeyError'),
        'b.py': PARSE.replace('parse', 'rank').replaceAll('line', 'row') + fn('stay'),
      },
    );
    expect(await project.outcomes()).toEqual({ parse: 'old', rank: 'suggested' });
    expect(await project.outcomes('--all')).toEqual({ parse: 'suggested', rank: 'suggested' });
    project.write({ [SETTINGS]: 'scope: changed' });
    expect(await project.outcomes()).toEqual({ parse: 'suggested', rank: 'suggested' });
  });

  test('the change runs from the merge base, whatever the base branch did since', async () => {
    const project = await Project.create({ 'a.py': fn('rank') });
    project.git('branch', 'feature');
    project.commit({ 'a.py': fn('other') });
    project.git('checkout', 'feature');
    project.commit({ 'b.py': fn('sort') });
    expect(await project.outcomes('--base', 'main')).toEqual({ sort: 'suggested' });
  });

  test("a suggestion's id survives a rename of its file and a shift of its lines", async () => {
    const kept = fn('first', 'Stay here.') + fn('second', 'Stay too.') + PARSE;
    const project = await Project.create({ 'a.py': kept }, { 'a.py': kept + fn('rank') });
    const [before] = (await project.suggest()).suggestions;
    project.git('mv', 'a.py', 'b.py');
    project.write({ 'b.py': `import os\n${kept}${fn('rank')}` });
    expect((await project.suggest()).suggestions).toMatchObject([{ id: before?.id, path: 'b.py' }]);
  });
});

test("files that are not the project's own work are skipped", async () => {
  const project = await Project.create(
    { '.gitattributes': 'api/*.py linguist-generated\nvendor/ours.py -linguist-vendored\n' },
    {
      'api/client.py': fn('call'),
      'vendor/theirs.py': fn('lend'),
      'vendor/ours.py': fn('own'),
      'table.py': `# This file was procedurally generated from templates.\n${fn('look')}`,
      'bundle.js': 'export function a(b){let c=b+1;return c};'.repeat(200),
      'tests/test_rank.py': fn('check'),
      'contracts/mocks/Token.sol': 'contract Token {}\n',
      'ids.py': `# Identifiers are generated at random.\nimport os\n${fn('mint')}`,
    },
  );
  const always = {
    'api/client.py': 'generated',
    'vendor/theirs.py': 'vendored',
    'table.py': 'generated',
    'bundle.js': 'minified',
    own: 'suggested',
    mint: 'suggested',
  };
  expect(await project.outcomes()).toEqual({
    ...always,
    'tests/test_rank.py': 'test',
    'contracts/mocks/Token.sol': 'test',
  });
  expect(await project.outcomes('--all')).toEqual({ ...always, check: 'suggested', Token: 'suggested' });
});

test('include, exclude and overrides choose by path', async () => {
  const project = await Project.create(
    { [SETTINGS]: 'include: [src]\nexclude: ["*_old.py"]\noverrides:\n  - paths: [src/core/]\n    private: true\n' },
    { 'tool.py': fn('tool'), 'src/a_old.py': fn('aged'), 'src/a.py': fn('_outer'), 'src/core/a.py': fn('_inner') },
  );
  expect(await project.outcomes()).toEqual({
    'tool.py': 'excluded',
    'src/a_old.py': 'excluded',
    _outer: 'private',
    _inner: 'suggested',
  });
});

test('--all lifts judgements of worth, and nothing else', async () => {
  const source = `import click
from typing import overload
from base import Base

@click.command()
def serve():
    app = build()
    app.run()

# docwren: ignore
${fn('quiet')}
@overload
def pick(key: int) -> int: ...
@overload
def pick(key: str) -> str: ...
def pick(key):
    found = TABLE[key]
    return found

class Box(Base):
    """Holds things."""

    def __init__(self, size):
        self.size = size
        self.items = []

    @property
    def size(self): ...

    def open(self):
        self.lid = None
        return self.items

    def count(self):
        return self._count
`;
  const base = 'class Root:\n    def open(self):\n        """Take the lid off."""\n\nclass Base(Root):\n    pass\n';
  const project = await Project.create({ 'base.py': base }, { 'app.py': source, '_impl.py': fn('hidden') });
  const fixed = {
    serve: 'published',
    quiet: 'ignored',
    'Box.open': 'inherited',
    'Box.size': 'no-place',
    pick: 'overload',
  };
  expect(await project.outcomes()).toEqual({
    ...fixed,
    'Box.__init__': 'implied',
    'Box.count': 'trivial',
    hidden: 'private',
  });
  const lifted = { 'Box.__init__': 'suggested', 'Box.count': 'suggested', hidden: 'suggested' };
  expect(await project.outcomes('--all', '--write')).toEqual({ ...fixed, ...lifted });
  expect(project.read('app.py')).toContain('-> str: ...\ndef pick(key):\n    """Handle pick with care."""');
});

test("what a package's `__init__.py` imports from a private module is public", async () => {
  const method = (name: string) => fn(name).replace(/^(?=.)/gm, '    ');
  const project = await Project.create(
    {
      'shop/__init__.py':
        'from ._cart import (  # the API (all of it)\n    Cart,\n    weigh as _weigh,\n)\nfrom .tax import tally\n',
    },
    { 'shop/_cart.py': `class Cart:\n${method('total')}${method('_round')}${fn('weigh')}${fn('tally')}` },
  );
  expect(await project.outcomes()).toEqual({
    Cart: 'suggested',
    'Cart.total': 'suggested',
    'Cart._round': 'private',
    weigh: 'private',
    tally: 'private',
  });
});

test("a Rust trait's associated type is documented by the trait, not by each `impl`", async () => {
  const project = await Project.create(
    {},
    { 'src/lib.rs': 'impl TryFrom<u8> for Coin {\n    type Error = BadCoin;\n}\n' },
  );
  expect(await project.outcomes()).toEqual({ 'Coin.Error': 'inherited' });
});

test("a one-liner is worth a comment where the project's others have one", async () => {
  const oneLiner = (name: string) => `export const ${name} = (row: Row) => row.${name};\n`;
  const names = 'abcdefghijklmnopqrst'.split('').map((letter) => `${letter}Cell`);
  const thorough = await Project.create(
    { 'a.ts': names.map((name) => `/** Reads one cell. */\n${oneLiner(name)}`).join('') },
    { 'b.ts': oneLiner('width') },
  );
  const terse = await Project.create({ 'a.ts': names.map(oneLiner).join('') }, { 'b.ts': oneLiner('width') });
  expect([await thorough.outcomes(), await terse.outcomes()]).toEqual([{ width: 'suggested' }, { width: 'trivial' }]);
});

test('where comments are not in English, it is silent unless asked', async () => {
  const names = 'abcdefghijkl'.split('').map((letter) => `${letter}zeile`);
  const german = names.map((name) => fn(name, 'Gibt die sortierten Zeilen zurück, die nicht leer sind.')).join('');
  const project = await Project.create({ 'a.py': german }, { 'b.py': PARSE });
  expect(await project.outcomes()).toEqual({ parse: 'not-english' });
  project.write({ [SETTINGS]: 'nonEnglish: true' });
  expect(await project.outcomes()).toEqual({ parse: 'suggested' });
});

test('ten at most, the surest first; the model goes on only while the review has room', async () => {
  const names = 'abcdefghijkl'.split('').map((letter) => `${letter}rank`);
  const leans: Record<string, number> = { arank: UNSURE.lean, crank: SURE.lean + 10 };
  const project = await Project.create({}, { 'a.py': names.map((name) => fn(name)).join('') }, ({ name }) => ({
    lean: leans[name ?? ''] ?? SURE.lean,
  }));
  const { suggestions, skipped } = await project.suggest();
  expect(suggestions.map(({ symbol }) => symbol).sort()).toEqual(names.slice(1, 11));
  expect(suggestions[0]?.symbol).toBe('crank');
  expect(skipped.map(({ reason }) => reason)).toEqual(['unsure', 'over-limit']);
  expect(project.writer.tasks).toHaveLength(11);
  expect((await project.suggest('--all')).suggestions).toHaveLength(12);
});

test('a migration on the base branch is never edited; a new one may be', async () => {
  const view = (name: string) => `CREATE VIEW ${name} AS\nSELECT id FROM users WHERE ${name};\n`;
  const project = await Project.create(
    { 'migrations/001_active.sql': view('active') },
    { 'migrations/002_banned.sql': view('banned') },
  );
  expect(await project.outcomes('migrations', '--all', '--write')).toEqual({
    active: 'migration',
    banned: 'suggested',
  });
  expect(project.read('migrations/001_active.sql')).toBe(view('active'));
});

test("a C function's comment goes on its prototype alone", async () => {
  const project = await Project.create(
    { 'sum.h': '/** Adds two numbers. */\nint add(int a, int b);\n' },
    { 'sum.c': 'int add(int a, int b) {\n  int c = a + b;\n  return c;\n}\n' },
  );
  expect(await project.outcomes('--all')).toEqual({ add: 'inherited' });
});

test('a comment that lacks one star gets the star, not a second comment', async () => {
  const source = `/** @dev Keeps a tally. */
contract Tally {
    /* @dev Starts again from zero. */
    function reset() external {
        delete count;
        emit Reset();
    }
}
`;
  const project = await Project.create({}, { 'Tally.sol': source });
  const { suggestions } = await project.suggest('--write');
  expect(suggestions).toMatchObject([
    { symbol: 'Tally.reset', summary: 'Starts again from zero.', edit: { line: 3, deleteLines: 1 } },
  ]);
  expect(project.read('Tally.sol')).toBe(source.replace('/* @dev', '/** @dev'));
  expect(project.writer.tasks).toEqual([]);
});

test('a new class gets one comment, and its constructor a second only with --all', async () => {
  const source = 'class Box:\n    def __init__(self, size):\n        self.size = size\n        self.items = []\n';
  const project = await Project.create({}, { 'box.py': source });
  expect(await project.outcomes()).toEqual({ Box: 'suggested', 'Box.__init__': 'implied' });
  expect(await project.outcomes('--all', 'box.py')).toEqual({ Box: 'suggested', 'Box.__init__': 'suggested' });
});

test('a class is published when its base in another file is a model or a view', async () => {
  const type = (name: string, base: string, method = 'load') =>
    `class ${name}(${base}):\n    ${name.toLowerCase()}_id: int\n\n    def ${method}(self): return 1\n\n`;
  const base = {
    'src/shop/__init__.py': '',
    'src/shop/core/__init__.py': 'from .schema import (\n    Record,  # noqa\n)\nfrom .views import *\n',
    'src/shop/core/schema.py':
      'import pydantic as p\nclass Root(p.BaseModel, frozen=True): pass\nclass Record(Generic[T], Root): pass\n',
    'src/shop/core/views.py': 'from rest_framework.views import APIView\nclass Page(APIView): pass\n',
    'src/shop/plain.py': 'from .loop import Loop\nclass BaseModel: pass\nclass Ring(Loop): pass\n',
    'src/shop/loop.py': 'from .plain import Ring\nclass Loop(Ring): pass\n',
  };
  const imports = 'from shop.core import Record as R, Page\nfrom ..core import schema\nfrom shop import plain\n';
  const classes = [
    type('Order', 'R'),
    type('Refund', 'Order'),
    type('Item', 'schema.Root'),
    type('Till', 'Page', 'get'),
    type('Net', 'plain.BaseModel'),
    type('Cycle', 'plain.Ring'),
  ];
  const project = await Project.create(base, { 'src/shop/orders/a.py': imports + classes.join('') });
  const { skipped } = await project.suggest('--all');
  expect(skipped.filter(({ reason }) => reason === 'published').map(({ symbol }) => symbol)).toEqual([
    'Order',
    'Refund',
    'Item',
    'Till',
    'Till.get',
  ]);
});
