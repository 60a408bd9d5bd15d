import { describe, expect, it } from 'vitest';
import { type DocContent, readComment, renderComment } from '../../src/comments/index.ts';
import { languageOf } from '../../src/languages/index.ts';
import { GOOGLE, learn, NUMPY, pythonFile, pythonFunction, symbolIn, times } from './learn.ts';

const BODY = '{\n  int rows = load(size);\n  sort(rows);\n  return rows;\n}';

describe('layout', () => {
  it.each([
    [
      'a.py',
      'def f(size):\n',
      `    '''\n    Load rows.\n\n    :param size: How many.\n    :returns: The rows.\n    '''`,
      '\n    return size',
    ],
    ['a.py', 'def f(size):\n', `    """${GOOGLE}"""`, '\n    return size'],
    [
      'a.js',
      '',
      '/** Loads rows.\n *\n * @param size How many.\n * @return The rows.\n */',
      '\nexport function f(size) { return size; }',
    ],
    ['a.ts', '', '/** Loads rows. */', '\nexport function f(): void {}'],
    [
      'a.c',
      '',
      '/*!\n * \\brief Loads rows.\n * \\param size How many.\n * \\returns The rows.\n */',
      `\nint f(int size) ${BODY}`,
    ],
    ['a.cpp', '', '/// Loads rows.\n/// @param size - How many.', `\nint f(int size) ${BODY}`],
    ['a.cs', 'public class A {\n', '  /// <summary>Loads rows.</summary>', '\n  public void F() {}\n}'],
    ['a.sol', 'contract A {\n', '  /**\n   * @dev Loads rows.\n   */', '\n  function f() public {}\n}'],
    ['a.rb', '', '##\n# Loads rows.\n#\n# +size+:: How many.', '\ndef f(size)\n  size\nend'],
  ])('writes a comment back as %s had it: %j %j', async (path, before, comment, after) => {
    const { id, styles } = languageOf(path) ?? { id: '', styles: [] };
    const content: DocContent = readComment(comment.trimStart(), styles).content;
    for (const ending of ['\n', '\r\n']) {
      const { format } = (await learn({ [path]: (before + comment + after).replaceAll('\n', ending) })).for(path, id);
      expect(renderComment(content, format, /^ */.exec(comment)?.[0] ?? '').join('\n')).toBe(comment);
    }
  });

  it.each([72, 88, 100])('finds that lines are wrapped at %i', async (width) => {
    const { format } = (await learn({})).for('a.rs', 'rust');
    const source = times(8, (index) => {
      const summary = `Loads ${'x'.repeat(index + 1)} ${'rows from the table of orders '.repeat(8)}.`;
      const content = { summary, typeParameters: [], parameters: [], returns: [], yields: [], throws: [] };
      return `${renderComment(content, { ...format, width }, '').join('\n')}\npub fn f${index}() {}`;
    });
    expect((await learn({ 'a.rs': source })).for('b.rs', 'rust').format.width).toBe(width);
  });
});

describe('order', () => {
  const files = { 'a.py': pythonFile(3, GOOGLE) };
  const linted = { ...files, 'pyproject.toml': '[tool.pydoclint]\nstyle = "sphinx"' };

  it('goes from the default to the comments to the linter to docwren.yml', async () => {
    const rows = [
      await learn({ 'a.py': pythonFile(1) }),
      await learn(files),
      await learn(linted),
      await learn(linted, { styles: { python: 'numpy' } }),
    ];
    expect(rows.flatMap((each) => each.describe()).map(({ style, from }) => [style, from.style])).toEqual([
      ['google', 'default'],
      ['google', 'inferred'],
      ['sphinx', 'pyproject.toml'],
      ['numpy', '.github/docwren.yml'],
    ]);
  });

  it('follows a folder with ample evidence, and its parent where there is little', async () => {
    const conventions = await learn({
      'a.py': pythonFile(40, GOOGLE),
      'science/deep/b.py': pythonFile(20, NUMPY),
      'odd/c.py': pythonFile(2, NUMPY),
    });
    expect(conventions.for('science/new/d.py', 'python')).toMatchObject({
      format: { style: 'numpy' },
      mood: 'imperative',
    });
    expect(conventions.for('odd/d.py', 'python')).toMatchObject({ format: { style: 'google' }, mood: 'descriptive' });
    expect(conventions.describe().map(({ folder }) => folder)).toEqual(['.', 'science']);
  });

  it('applies an override to its paths alone', async () => {
    const conventions = await learn(files, {
      overrides: [{ paths: ['lib/'], width: 60, mood: 'imperative', sections: [] }],
    });
    expect(conventions.for('lib/a.py', 'python')).toMatchObject({
      format: { width: 60 },
      mood: 'imperative',
      sections: new Set(),
    });
    expect(conventions.for('a.py', 'python')).toMatchObject({ format: { width: 79 }, mood: 'descriptive' });
  });
});

describe('sections', () => {
  const ALL = ['parameters', 'returns', 'throws'];
  const ruff = { 'ruff.toml': '[lint.pydocstyle]\nconvention = "numpy"' };
  const plain = { 'a.py': pythonFile(6, 'Load the rows.') };

  it.each<[string, Record<string, string>, object, string, string[]]>([
    ['nothing is known', {}, {}, 'google', []],
    ['comments describe parameters only', { 'a.py': pythonFile(2, GOOGLE) }, {}, 'google', ['parameters']],
    ['comments are bare prose', plain, {}, 'pep257', []],
    ['only a linter names a style', ruff, {}, 'numpy', ALL],
    ['docwren.yml names a style', plain, { styles: { python: 'numpy' } }, 'numpy', ALL],
    ['docwren.yml asks for a section', plain, { sections: ['returns'] }, 'google', ['returns']],
  ])('when %s', async (_, files, settings, style, sections) => {
    const convention = (await learn(files, settings)).for('b.py', 'python');
    expect([convention.format.style, [...convention.sections]]).toEqual([style, sections]);
  });

  it("follows each kind's own habit in Solidity, unless docwren.yml decides", async () => {
    const members = times(
      4,
      (index) => `/// @notice Pays.\n/// @param to Who is paid.\nfunction pay${index}(address to) public {}
/// @notice Paid.\n/// @param to Who was paid.\nevent Paid${index}(address to);
/// @notice Thrown when unpaid.\nerror Unpaid${index}(address to);\n`,
    );
    const files = { 'A.sol': `contract A {\n${members}}\n` };
    const describes = async (declaration: string, settings = {}) =>
      (await learn(files, settings))
        .for('B.sol', 'solidity')
        .sectionsFor(await symbolIn('B.sol', declaration))
        .has('parameters');
    expect(await describes('event Sent(address to);')).toBe(true);
    expect(await describes('error Unsent(address to);')).toBe(false);
    expect(await describes('error Unsent(address to);', { sections: ['parameters'] })).toBe(true);
  });
});

describe('what is documented', () => {
  const classes = times(12, (index) => `class C${index}:\n    """Rows."""\n`);
  const oneLiner = 'def size(rows):\n    return rows.size\n';
  const verdict = async (source: string, symbol: string) =>
    (await learn({ 'a.py': source })).for('a.py', 'python').documents(await symbolIn('a.py', symbol));

  it('follows the habit for each kind', async () => {
    const source = classes + pythonFile(12);
    expect(await verdict(source, pythonFunction('g'))).toBe(false);
    expect(await verdict(source, 'class D:\n    a = 1\n    b = 2\n')).toBe(true);
  });

  it('has no opinion on thin evidence, or where nothing is documented', async () => {
    expect(await verdict(classes + pythonFile(3), pythonFunction('g'))).toBeNull();
    expect(await verdict(pythonFile(30), pythonFunction('g'))).toBeNull();
  });

  it('documents a one-liner where nearly everything is, unless one-liners are the exception', async () => {
    const documented = pythonFile(60, 'Load.');
    expect(await verdict(documented, oneLiner)).toBe(true);
    expect(await verdict(documented + times(5, (index) => oneLiner.replace('size', `s${index}`)), oneLiner)).toBe(
      false,
    );
  });
});

it.each([
  ['Load the café rows.', true],
  ['Row loader.', true],
  ['Gibt die Zeilen der Tabelle zurück.', false],
  ['Devuelve las filas de la tabla.', false],
  ['返回 `rows` 的列表。', false],
  ['Возвращает строки.', false],
])('knows whether %j is English', async (docstring, english) => {
  expect((await learn({ 'a.py': pythonFile(3, docstring) })).for('a.py', 'python').english).toBe(english);
});

it('notices that overrides carry an inheriting tag', async () => {
  const source = (comment: string) =>
    `contract A is B {\n${times(3, (index) => `${comment}\nfunction f${index}() public override {}`)}\n}`;
  expect((await learn({ 'a.sol': source('/// @inheritdoc B') })).for('a.sol', 'solidity').inheritTag).toBe(true);
  expect((await learn({ 'a.sol': source('') })).for('a.sol', 'solidity').inheritTag).toBe(false);
});
