import { describe, expect, it } from 'vitest';
import { type DocComment, readComment, type StyleId } from '../../src/comments/index.ts';
import { entry } from './model-text.ts';
import { printComment } from './print.ts';

const PYTHON: StyleId[] = ['google', 'numpy', 'sphinx', 'pep257'];
const SCRIPT: StyleId[] = ['tsdoc', 'jsdoc'];
const RUBY: StyleId[] = ['yard', 'rdoc'];

/** Each describes `size` as "How many, at most." and the result as "The rows." */
const SAMPLES: [style: StyleId, candidates: StyleId[], type: string | null, text: string][] = [
  [
    'google',
    PYTHON,
    'int',
    '"""Load rows. More.\n\n    Args:\n        size (int): How many,\n            at most.\n\n    Returns:\n        The rows.\n    """',
  ],
  [
    'numpy',
    PYTHON,
    'int',
    'r"""\n    Load rows.\n\n    Parameters\n    ----------\n    size : int\n        How many,\n        at most.\n\n    Returns\n    -------\n    list\n        The rows.\n\n    Notes\n    -----\n    Slow.\n    """',
  ],
  [
    'sphinx',
    PYTHON,
    'int',
    "'''Load rows.\n\n    :param size: How many,\n        at most.\n    :type size: int\n    :return: The rows.\n\n    .. versionadded:: 2\n    '''",
  ],
  [
    'jsdoc',
    SCRIPT,
    '{a: int}',
    '/**\n * Load rows.\n * @param {{a: int}} size - How many,\n *   at most.\n * @return {Row[]} The rows.\n */',
  ],
  [
    'tsdoc',
    SCRIPT,
    null,
    '/**\n * Load rows.\n *\n * @param size - How many, at most.\n * @returns The rows.\n * @beta\n */',
  ],
  [
    'javadoc',
    ['javadoc'],
    null,
    '/**\n\t * Load\n\t * <b>rows</b>.\n\t * <p>More.\n\t * @param size How many, at most.\n\t * @return The rows. */',
  ],
  [
    'rustdoc',
    ['rustdoc'],
    null,
    '/// Load rows.\n///\n/// ```\n/// # Arguments\n/// ```\n///\n/// # Arguments\n///\n/// * `size` - How many,\n///   at most.\n///\n/// # Returns\n///\n/// The rows.',
  ],
  [
    'doxygen',
    ['doxygen'],
    null,
    '/*! \\brief Load rows.\n    \\param[in] size How many, at most.\n    \\return The rows.\n*/',
  ],
  [
    'xmldoc',
    ['xmldoc'],
    null,
    '/// <summary>\n/// Load rows.\n/// </summary>\n/// <param name="size">How many,\n/// at most.</param>\n/// <returns>The rows.</returns>',
  ],
  [
    'phpdoc',
    ['phpdoc'],
    'array<int, string>',
    '/**\n * Load rows.\n *\n * @param array<int, string> $size How many, at most.\n * @return array The rows.\n */',
  ],
  ['yard', RUBY, 'Integer', '# Load rows.\n# @param [Integer] size How many, at most.\n# @return [Array] The rows.'],
  ['rdoc', RUBY, null, '# Load rows.\n#\n# +size+:: How many, at most.\n#\n# Returns The rows.'],
  ['kdoc', ['kdoc'], null, '/** Load rows. @param [size] How many, at most. @return The rows. */'],
  [
    'natspec',
    ['natspec'],
    null,
    '/// @dev Internal.\n/// @notice Load rows.\n/// @param size How many, at most.\n/// @return The rows.',
  ],
  ['sql', ['sql', 'dbt'], null, '-- Load rows.\n-- @param size How many, at most.\n-- @return The rows.'],
];

describe.each(SAMPLES)('%s', (style, candidates, type, text) => {
  it.each(['\n', '\r\n'])('is recognised and read, with %j endings', (ending) => {
    const source = text.replaceAll('\n', ending);
    const comment = readComment(source, candidates);
    expect(comment.style).toBe(style);
    expect(comment.content).toMatchObject({
      summary: 'Load rows.',
      parameters: [entry('size', type, 'How many, at most.')],
      returns: [{ description: 'The rows.' }],
    });
    expect(printComment(comment)).toBe(source);
  });

  it('lets a name be changed and nothing else', () => {
    const comment = readComment(text, candidates);
    for (const part of comment.blocks.flatMap((block) => block.parts)) if (part.role === 'name') part.text = 'limit';
    expect(printComment(comment)).toBe(text.replaceAll('size', 'limit'));
  });

  it('lets an entry be dropped, and is still a whole comment', () => {
    const { blocks, opener } = readComment(text, candidates);
    const kept = blocks.filter(({ kind }) => kind !== 'parameter' && kind !== 'parameterType');
    const after = readComment(printComment({ blocks: kept }), candidates);
    expect(after).toMatchObject({ opener, content: { summary: 'Load rows.', parameters: [] } });
    expect(after.blocks.at(-1)).toEqual(blocks.at(-1));
  });
});

const parametersOf = (comment: DocComment) => comment.content.parameters;

describe('entries', () => {
  it('reads stars, optional marks and shared lines in Python', () => {
    expect(
      parametersOf(readComment('"""Args:\n  a (int, optional): A, see\n    http://b.\n  **rest: B.\n"""', PYTHON)),
    ).toEqual([
      entry('a', 'int', 'A, see http://b.', { optional: true }),
      entry('rest', null, 'B.', { variadic: 'keyword' }),
    ]);
    expect(parametersOf(readComment('"""Go.\n\nParameters\n---\nx, y : float\n    Place.\n"""', PYTHON))).toEqual([
      entry('x', 'float', 'Place.'),
      entry('y', 'float', 'Place.'),
    ]);
  });

  it('nests dotted names under their root', () => {
    const text = '/**\n * @param {object} [o={}] All.\n * @param {string} o.a One.\n * @param {...number} n Rest.\n */';
    expect(parametersOf(readComment(text, SCRIPT))).toEqual([
      entry('o', 'object', 'All.', { optional: true, fields: [entry('a', 'string', 'One.')] }),
      entry('n', 'number', 'Rest.', { variadic: 'positional' }),
    ]);
  });

  it('tells type parameters and exceptions from parameters', () => {
    const { content } = readComment('/**\n * @param <T> Item.\n * @throws java.io.IOException If shut.\n */', [
      'javadoc',
    ]);
    expect(content).toMatchObject({
      summary: '',
      parameters: [],
      typeParameters: [entry('T', null, 'Item.')],
      throws: [entry(null, 'java.io.IOException', 'If shut.')],
    });
  });
});

it.each<[StyleId[], string, string]>([
  [PYTHON, '"""Wrap a :class:`~a.B`, e.g. ``x``. More."""', 'Wrap a `a.B`, e.g. `x`.'],
  [PYTHON, '"""\n.. deprecated:: 8\n    Gone soon.\n\nParse it.\n"""', 'Parse it.'],
  [['javadoc'], '/** Is {@code a. b} &lt; {@link Foo#bar(int, int) the bar}? Yes. */', 'Is `a. b` < the bar?'],
  [['xmldoc'], '/// <summary>Reads <see cref="T:A"/> into <paramref name="b"/>.</summary>', 'Reads `A` into `b`.'],
  [['rustdoc'], '/// Makes a [`Vec`] of [rows](crate::Row)\n///\n/// More.', 'Makes a `Vec` of rows'],
  [['rustdoc'], '#[doc = "Makes one."]', 'Makes one.'],
  [['godoc'], '// Open opens a [File].\n//\n//go:noinline', 'Open opens a `File`.'],
  [RUBY, '# call-seq:\n#   a(b) -> c\n#\n# Adds +b+.', 'Adds `b`.'],
  [['sql', 'dbt'], '-----\n-- Daily sales.\n-----', 'Daily sales.'],
  [['sql', 'dbt'], '"Active" users, one a row. More.', '"Active" users, one a row.'],
])('takes a plain first sentence from %j %j', (styles, text, summary) => {
  expect(readComment(text, styles).content.summary).toBe(summary);
});

it.each<[StyleId, string, boolean]>([
  ['natspec', '/// @inheritdoc IERC20', true],
  ['javadoc', '/** {@inheritDoc} */', true],
  ['xmldoc', '/// <inheritdoc/>', true],
  ['xmldoc', '/// <summary><inheritdoc /></summary>', true],
  ['yard', '# (see Base#run)', true],
  ['javadoc', '/** {@inheritDoc} Also logs. */', false],
])('says whether %s %j only inherits', (style, text, inherits) => {
  expect(readComment(text, [style]).inherits).toBe(inherits);
});

it('sees no style in bare prose', () => {
  expect(readComment('"""Returns: the :class:`Row`."""', PYTHON).style).toBeNull();
});
