import { TSDocParser } from '@microsoft/tsdoc';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  type CommentFormat,
  type DocContent,
  defaultFormat,
  readComment,
  renderComment,
  STYLE_IDS,
  type StyleId,
  sectionsOf,
} from '../../src/comments/index.ts';
import { anyFormat, entry, modelContent } from './model-text.ts';

const EMPTY: DocContent = { summary: 'Add.', typeParameters: [], parameters: [], returns: [], yields: [], throws: [] };

const render = (style: StyleId, content: Partial<DocContent>, format: Partial<CommentFormat> = {}, indent = '') =>
  renderComment({ ...EMPTY, ...content }, { ...defaultFormat(style), ...format }, indent).join('\n');

const WHOLE = {
  parameters: [entry('a', 'int', 'One.')],
  returns: [entry(null, 'int', 'Sum.')],
  throws: [entry(null, 'Bad', 'If odd.')],
};

const EXPECTED: Record<StyleId, string> = {
  google: '"""Add.\n\nArgs:\n    a (int): One.\n\nReturns:\n    int: Sum.\n\nRaises:\n    Bad: If odd.\n"""',
  numpy:
    '"""Add.\n\nParameters\n----------\na : int\n    One.\n\nReturns\n-------\nint\n    Sum.\n\nRaises\n------\nBad\n    If odd.\n"""',
  sphinx: '"""Add.\n\n:param a: One.\n:type a: int\n:return: Sum.\n:rtype: int\n:raises Bad: If odd.\n"""',
  pep257: '"""Add."""',
  jsdoc: '/**\n * Add.\n * @param {int} a - One.\n * @returns {int} Sum.\n * @throws {Bad} If odd.\n */',
  tsdoc: '/**\n * Add.\n *\n * @param a - One.\n * @returns Sum.\n * @throws {@link Bad} If odd.\n */',
  javadoc: '/**\n * Add.\n *\n * @param a One.\n * @return Sum.\n * @throws Bad If odd.\n */',
  godoc: '// Add.',
  rustdoc:
    '/// Add.\n///\n/// # Arguments\n///\n/// * `a` - One.\n///\n/// # Returns\n///\n/// Sum.\n///\n/// # Errors\n///\n/// If odd.',
  doxygen: '/**\n * @brief Add.\n *\n * @param a One.\n * @return Sum.\n * @throws Bad If odd.\n */',
  xmldoc:
    '/// <summary>\n/// Add.\n/// </summary>\n/// <param name="a">One.</param>\n/// <returns>Sum.</returns>\n/// <exception cref="Bad">If odd.</exception>',
  phpdoc: '/**\n * Add.\n *\n * @param int $a One.\n * @return int Sum.\n * @throws Bad If odd.\n */',
  yard: '# Add.\n#\n# @param a [int] One.\n# @return [int] Sum.\n# @raise [Bad] If odd.',
  rdoc: '# Add.\n#\n# +a+:: One.\n#\n# Returns sum.\n#\n# Raises Bad if odd.',
  kdoc: '/**\n * Add.\n *\n * @param a One.\n * @return Sum.\n * @throws Bad If odd.\n */',
  natspec: '/// @notice Add.\n/// @param a One.\n/// @return Sum.',
  sql: '-- Add.\n-- @param a One.\n-- @return Sum.',
  dbt: 'Add.',
};

describe.each(STYLE_IDS)('%s', (style) => {
  it('is written as its guide has it', () => {
    expect(render(style, WHOLE)).toBe(EXPECTED[style]);
  });

  it('writes no tag that has nothing to say', () => {
    const blank = {
      parameters: [entry('a', 'int', '')],
      returns: [entry(null, 'int', ' . ')],
      throws: [entry(null, 'Bad', '')],
    };
    expect(render(style, blank)).toBe(render(style, {}));
    expect(render(style, { summary: '\0' })).toBe('');
  });

  it('wraps to the width, and reads back the same', () => {
    const long = `${'Add up all of the `rows` that there are, '.repeat(4)}in order.`;
    const text = render(style, { summary: long, parameters: [entry('a', null, long)] }, { width: 60 }, '\t');
    for (const line of text.split('\n')) expect(line.replace('\t', '    ').length).toBeLessThanOrEqual(60);
    const { content } = readComment(text.trimStart(), [style]);
    const expected = style === 'godoc' ? long.replaceAll('`', '') : long;
    expect(content.summary).toBe(expected);
    expect(content.parameters).toEqual(sectionsOf(style).length ? [entry('a', null, long)] : []);
  });
});

describe('gaps', () => {
  const parameters = [entry('a', null, 'One.'), entry('b', null, ''), entry('c', null, 'Three.')];

  it.each<[StyleId, string[]]>([
    ['google', []],
    ['numpy', []],
    ['sphinx', []],
    ['xmldoc', []],
    ['doxygen', []],
    ['jsdoc', ['a']],
    ['javadoc', ['a', 'c']],
    ['tsdoc', ['a', 'c']],
  ])('%s keeps the parameters %j', (style, names) => {
    const { content } = readComment(render(style, { parameters }), [style]);
    expect(content.parameters.map(({ name }) => name)).toEqual(names);
  });

  it('cuts a docstring to its summary only when a required section has one', () => {
    const content = { ...WHOLE, returns: [entry(null, 'int', '')], throws: [] };
    expect(render('google', content)).toBe('"""Add."""');
    expect(render('google', content, { required: [] })).toBe('"""Add.\n\nArgs:\n    a (int): One.\n"""');
  });

  it('gives Solidity no tag for the unnamed, and no result after a gap', () => {
    const returns = [
      entry('ok', 'bool', 'Whether.'),
      entry(null, 'uint', 'Count.'),
      entry(null, 'uint', ''),
      entry('z', 'uint', 'Last.'),
    ];
    expect(render('natspec', { parameters: [entry(null, 'uint', 'Unnamed.')], returns })).toBe(
      '/// @notice Add.\n/// @return ok Whether.\n/// @return Count.',
    );
  });

  it('puts each destructured parameter under its own root', () => {
    const root = (name: string, description: string) =>
      entry(null, null, '', { fields: [entry(name, null, description)] });
    const roots = { parameters: [root('a', 'One.'), root('b', 'Two.')] };
    expect(render('jsdoc', roots, { types: false })).toBe(
      '/**\n * Add.\n * @param root0\n * @param root0.a - One.\n * @param root1\n * @param root1.b - Two.\n */',
    );
    expect(render('tsdoc', roots)).toBe('/**\n * Add.\n */');
  });
});

it.each<[StyleId, string, string]>([
  ['google', 'Split at """ or \\n.', `r"""Split at ''' or \\n."""`],
  ['google', 'Say "hi"', '"""Say "hi" """'],
  ['google', 'End in \\', 'r"""End in \\ """'],
  ['jsdoc', 'Match **/*.js for @admin.', '/** Match **\\/*.js for `@admin`. */'],
  ['kdoc', 'Match src/* in [a].', '/** Match src/\\* in `[a]`. */'],
  ['javadoc', 'Read C:\\users if a < `b`.', '/** Read C:&#92;users if a &lt; {@code b}. */'],
  ['rustdoc', 'Index Vec<T> at x[0].', '/// Index `Vec<T>` at `x[0]`.'],
  ['phpdoc', 'Strip ?> tags.', '/** Strip ? > tags. */'],
  ['natspec', 'Pay a@b.', '/// @notice Pay a(at)b.'],
  ['sql', 'Fill {{ x }} in.', '-- Fill { { x } } in.'],
  ['sql', 'name: GetUser', '-- name - GetUser'],
  ['godoc', 'go:build linux', '// "go:build" linux'],
  ['yard', 'Set the encoding: binary.', '# Set the encoding binary.'],
  ['godoc', 'Run\u2028rm()\r\n\u202eit.', '// Run rm() it.'],
])('keeps hostile text readable in %s: %j', (style, summary, expected) => {
  expect(render(style, { summary }, { oneLine: true })).toBe(expected);
});

it('writes nothing that the TSDoc parser objects to', () => {
  const parser = new TSDocParser();
  const property = fc.property(modelContent, anyFormat('tsdoc'), (content, format) => {
    const { log } = parser.parseString(renderComment(content, format, '').join('\n'));
    expect(log.messages.map(({ text }) => text)).toEqual([]);
  });
  fc.assert(property, { seed: 4, numRuns: 300 });
});
