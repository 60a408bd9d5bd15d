import { afterAll, describe, expect, test } from 'vitest';
import { Checker } from '../support/drift.ts';
import { Project } from '../support/project.ts';
import { SAMPLES } from './styles.ts';

const checker = new Checker();
afterAll(() => checker.parser.close());

/** Changes one file by replacing some of its text, and says what was found and what the file comes to. */
async function change(path: string, text: string, ...replacements: [string | RegExp, string][]) {
  const changed = replacements.reduce((now, [old, next]) => now.replace(old, next), text);
  expect(changed).not.toBe(text);
  const { found, repaired, suggestions } = await checker.run({ [path]: text }, { [path]: changed });
  return { found, text: repaired[path], changed, suggestions };
}

const standing = async (path: string, text: string) => (await checker.run({ [path]: text })).found;

describe.each(Object.entries(SAMPLES))('%s', (_, { path, write }) => {
  const ALL = ['rows', 'pos', 'last'];
  const run = (declared: string[], cited = 'rows') =>
    checker.run({ [path]: write(ALL, ALL, cited) }, { [path]: write(ALL, declared, cited) });

  test('a renamed parameter keeps its description, and the prose follows', async () => {
    const now = ['rows', 'spot', 'last'];
    const { found, repaired } = await run(now, 'pos');
    expect(found).toEqual(['parameter-renamed pos']);
    expect(repaired[path]).toBe(write(now, now, 'spot'));
  });

  test('a removed parameter loses its entry', async () => {
    const { found, repaired } = await run(['rows', 'pos']);
    expect(found).toEqual(['parameter-removed last']);
    expect(repaired[path]).toBe(write(['rows', 'pos'], ['rows', 'pos'], 'rows'));
  });

  test('reordered parameters take their entries along', async () => {
    const now = ['last', 'rows', 'pos'];
    const asBefore = (text: string) => text.replace(/(\$?last) \+ (\$?rows) \+ (\$?pos)/, '$2 + $3 + $1');
    const { found, repaired } = await checker.run(
      { [path]: write(ALL, ALL, 'rows') },
      { [path]: asBefore(write(ALL, now, 'rows')) },
    );
    expect(found).toEqual(['parameter-order order']);
    expect(repaired[path]).toBe(asBefore(write(now, now, 'rows')));
  });

  test('names that were swapped throughout are reported, and their entries not merely moved', async () => {
    const { found, repaired } = await run(['last', 'pos', 'rows']);
    expect(found).toEqual(['parameter-order order']);
    expect(repaired).toEqual({});
  });

  test("an added parameter is described in a neighbour's words and layout", async () => {
    const two = ['rows', 'last'];
    const lender = write(ALL, ALL, 'rows').replace(/pick/g, 'take').replace('Pick', 'Take').replace('<?php', '');
    const { found, repaired, suggestions } = await checker.run(
      { [path]: `${write(two, two, 'rows')}\n${lender}` },
      { [path]: `${write(two, ALL, 'rows')}\n${lender}` },
    );
    expect(found).toEqual(['parameter-added pos']);
    expect(repaired[path]).toBe(`${write(ALL, ALL, 'rows')}\n${lender}`);
    expect(suggestions[0]?.reference?.symbol).toMatch(/take$/);
  });
});

const GOOGLE = `def fetch(url: str, retries: int = 3) -> bytes:
    """Download a page.

    Args:
        url (str): Where it is.
        retries (int): How often to try. Defaults to 3.

    Returns:
        bytes: Its body.

    Raises:
        ValueError: If the address is empty.
    """
    if not url:
        raise ValueError(url)
    return get(url, retries)
`;

describe('what an entry says', () => {
  test('a default and a type that changed are each put right', async () => {
    const { found, text, changed } = await change('a.py', GOOGLE, ['int = 3', 'int = 5'], ['url: str', 'url: URL']);
    expect(found).toEqual(['type-changed url str', 'default-changed retries 3']);
    expect(text).toBe(changed.replace('to 3', 'to 5').replace('(str)', '(URL)'));
  });

  test('a default in C# is read and written as XML', async () => {
    const text =
      'class A {\n  /// <param name="glue">Defaults to "&amp;".</param>\n  void F(string glue = "&") {}\n}\n';
    expect(await standing('A.cs', text)).toEqual([]);
    const { text: repaired, changed } = await change('A.cs', text, ['"&"', '"<"']);
    expect(repaired).toBe(changed.replace('&amp;', '&lt;'));
  });

  test('a result that went takes its heading and blank line along', async () => {
    const { found, text, changed } = await change('a.py', GOOGLE, ['-> bytes', '-> None'], ['return get', 'get']);
    expect(found).toEqual(['result-removed result']);
    expect(text).toBe(changed.replace('    Returns:\n        bytes: Its body.\n\n', ''));
  });

  test('a result that appeared is pointed out, with no edit', async () => {
    const java =
      'class A {\n  /**\n   * Adds it.\n   * @param item the item\n   */\n  void add(int item) { put(item); }\n}\n';
    const { found, suggestions } = await change('A.java', java, ['void', 'boolean'], ['put', 'return put']);
    expect(found).toEqual(['result-added result']);
    expect(suggestions[0]?.edit).toBeNull();
  });

  test('an exception is stale when it is gone or replaced, and not when it may still be thrown', async () => {
    const check = / {4}if not url:\n.*\n/;
    const { suggestions } = await change('a.py', GOOGLE, [check, '']);
    expect(suggestions).toMatchObject([{ edit: null, detail: expect.stringContaining('though what it calls may') }]);
    const gone = await change('a.py', GOOGLE.replace('get(url, retries)', 'url'), [check, '']);
    expect(gone.text).toBe(gone.changed.replace('\n    Raises:\n        ValueError: If the address is empty.\n', ''));
    const replaced = await change('a.py', GOOGLE, ['raise ValueError', 'raise TypeError']);
    expect(replaced.text).toBe(replaced.changed.replace('ValueError', 'TypeError'));
    expect((await change('a.py', GOOGLE, [check, '    validate(url)\n'])).found).toEqual([]);
    const subclass = `${GOOGLE}\nclass BadUrl(ValueError):\n    pass\n`;
    expect((await change('a.py', subclass, ['raise ValueError', 'raise BadUrl'])).found).toEqual([]);
  });

  test('a replaced parameter does not inherit a description that is not its own', async () => {
    const { found, text } = await change(
      'a.py',
      GOOGLE,
      ['retries: int = 3', 'verify: bool = True'],
      ['url, retries)', 'url)'],
    );
    expect(found.toSorted()).toEqual(['parameter-added verify', 'parameter-removed retries']);
    expect(text).toBeUndefined();
  });

  test('CRLF, a byte order mark and a missing last newline are kept', async () => {
    const windows = `\uFEFF${GOOGLE.trimEnd().replaceAll('\n', '\r\n')}`;
    const { text } = await change('a.py', windows, [/url(?=: str|:\r|\)|, )/g, 'address']);
    expect(text).toBe(windows.replaceAll('url', 'address'));
  });

  test('a closing delimiter on the last entry moves up', async () => {
    const tight = 'def f(a, b):\n    """Add.\n\n    :param a: One.\n    :param b: Two."""\n    return a + b\n';
    const { text } = await change('a.py', tight, [', b)', ')'], [' + b', '']);
    expect(text).toBe('def f(a):\n    """Add.\n\n    :param a: One."""\n    return a\n');
  });

  test("a class's entries are held against its constructor", async () => {
    const cart =
      'class Cart:\n    """A cart.\n\n    :param size: Its room.\n    """\n\n    def __init__(self, size):\n        self.size = size\n';
    const { text, changed } = await change('a.py', cart, ['self, size', 'self, room'], ['= size', '= room']);
    expect(text).toBe(changed.replace(':param size', ':param room'));
  });

  test.each([
    ['What was given.', ' * @param {string} value - What was given.\n'],
    ['The bad argument.', undefined],
  ])(
    "a neighbour's words %j are borrowed with their type, unless they are about the neighbour",
    async (words, entry) => {
      const js = (name: string, more: string, parameters: string) =>
        `/**\n * Fail.\n * @param {string} message - Why.\n${more} */\nfunction ${name}(${parameters}) {\n  stop(message);\n}\n`;
      const text =
        js('fatal', '', 'message') + js('badArgument', ` * @param {string} value - ${words}\n`, 'message, value');
      const { suggestions } = await change('a.js', text, ['fatal(message', 'fatal(message, value']);
      expect(suggestions.map(({ edit }) => edit?.text)).toEqual([entry]);
    },
  );

  test('a parameter is gone beside a pattern, and not when it became one', async () => {
    const text =
      '/**\n * Do.\n * @param {A} item It.\n * @param {B} options How.\n */\nfunction f(item, { size }) {\n  g(size);\n}\n';
    expect((await change('a.js', text, ['item, {', '{'])).found).toEqual(['parameter-removed item']);
    expect((await change('a.js', text, ['item, {', '{ id }, {'])).found).toEqual([]);
  });

  test('a type loses the quotes of its forward references', async () => {
    const { text, changed } = await change('a.py', GOOGLE, ['url: str', 'url: Sequence["Part"]']);
    expect(text).toBe(changed.replace('(str)', '(Sequence[Part])'));
  });

  test.each([
    ['graph: A graph.', 'nodes', false],
    ['graph: The nodes to draw.', 'nodes', true],
    ['colour: Any.', 'color', true],
    ['graph: A graph.', '', false],
  ])('without a change, the entry %j over (%s) has a repair: %s', async (entry, declared, isRepaired) => {
    const text = `def f(${declared}):\n    """Do.\n\n    :param ${entry}\n    """\n    g()\n`;
    const { suggestions } = await checker.run({ 'a.py': text });
    expect(suggestions.map(({ edit }) => edit !== null)).toEqual([isRepaired]);
  });

  test('without a change, every contradiction is reported', async () => {
    const wrong = GOOGLE.replace('url (str)', 'uri (str)')
      .replace('retries (int)', 'retries (bool)')
      .replace('to 3', 'to 4');
    expect(await standing('a.py', wrong)).toEqual(['parameter-renamed uri', 'type-changed retries 4, retries bool']);
    expect(await standing('a.py', GOOGLE)).toEqual([]);
  });
});

describe('not drift', () => {
  const partial = (name: string) =>
    `def ${name}(a, b):\n    """Do it.\n\n    :param a: One.\n    """\n    return a + b\n\n`;

  test('what was already wrong before the change', async () => {
    const wrong = GOOGLE.replace('url (str)', 'uri (str)');
    expect((await change('a.py', wrong, ['get(url', 'load(url'])).found).toEqual([]);
  });

  test("partial entries, where they are the project's habit", async () => {
    expect(await standing('a.py', partial('f'))).toEqual(['parameter-added b']);
    const habit = ['f', 'g', 'h'].map(partial).join('');
    expect(await standing('a.py', habit)).toEqual([]);
    expect((await change('a.py', habit, ['f(a, b)', 'f(a, b, c)'])).found).toEqual([]);
  });

  test('a habit of partial entries, after whole comments were written beside them', async () => {
    const habit = ['f', 'g', 'h'].map(partial).join('');
    const whole = (at: number) =>
      `def w${at}(a, b):\n    """Any.\n\n    Args:\n        a: One.\n        b: Two.\n    """\n`;
    const project = await Project.create(
      { 'a.py': habit },
      { 'a.py': habit + [...Array(20).keys()].map(whole).join('') },
    );
    expect((await project.json('check', 'a.py', '--structure-only')).suggestions).toEqual([]);
  });

  test('with paths, words that are not yet committed are lent to no other comment', async () => {
    const whole = partial('g').replace(/^( *)(.*)\ba\b(.*: .*)$/m, '$&\n$1$2b$3');
    const editsOf = async (project: Project) =>
      JSON.parse((await project.run('check', 'a.py', '--format', 'json')).stdout).suggestions.map(
        ({ edit }: { edit: unknown }) => !!edit,
      );
    const project = await Project.create({ 'a.py': partial('f') }, { 'a.py': partial('f') + whole });
    expect(await editsOf(project)).toEqual([false]);
    project.commit();
    expect(await editsOf(project)).toEqual([true]);
  });

  test('a heading that lacks its underline, beside a parameter of one capital letter', async () => {
    const doc =
      'Any.\n\n    Parameters\n    ----------\n    G : graph\n        One.\n\n    References\n    .. [1] A book.';
    expect(await standing('a.py', `def f(G):\n    """${doc}\n    """\n`)).toEqual([]);
  });

  test('but a comment that lists nearly all is held to a new one', async () => {
    const entries = ['a', 'b', 'c'].map((name) => `    :param ${name}: One.\n`).join('');
    const text = `${['f', 'g', 'h'].map(partial).join('')}def k(a, b, c, d):\n    """Do.\n\n${entries}    """\n    return a\n`;
    expect((await change('a.py', text, ['c, d)', 'c, d, e)'])).found).toEqual(['parameter-added e']);
  });

  test('a new parameter that the parent class documents', async () => {
    const parent = 'class Base:\n    """Any.\n\n    :param loud: Whether to shout.\n    """\n';
    const child = (more: string) =>
      `class Child(Base):\n    """One.\n\n    :param name: Its name.\n    """\n\n    def __init__(self, name${more}):\n        pass\n`;
    const { found } = await checker.run(
      { 'base.py': parent, 'child.py': child('') },
      { 'child.py': child(', loud, slow') },
    );
    expect(found).toEqual(['parameter-added slow']);
  });

  test('added annotations, and a default worked out in the body', async () => {
    const bare = GOOGLE.replace('url: str, retries: int = 3) -> bytes', 'url, retries=3)');
    expect(
      (await change('a.py', bare, ['url, retries=3)', 'url: Text, retries: int | None = None) -> bytes'])).found,
    ).toEqual([]);
  });

  test.each<[string, string, ...[string | RegExp, string][]]>([
    ['a type that was only made more exact', GOOGLE.replace(/bytes/g, 'dict'), ['-> dict', '-> dict[str, int]']],
    [
      'a parameter that a decorator still takes',
      GOOGLE,
      [', retries: int = 3', ''],
      [', retries)', ')'],
      [/^/, '@dropped(\n    "retries"\n)\n'],
    ],
    [
      'an exception that a check may still raise',
      GOOGLE.replace('return get', 'return ensure_get'),
      [/ {4}if not url:\n.*\n/, ''],
    ],
    [
      'an exception with another cause',
      GOOGLE.replace('is empty', 'is empty or malformed'),
      [/ {4}if not url:\n.*\n/, ''],
    ],
    [
      'the place that its author gave a new entry',
      GOOGLE,
      ['= 3', '= 3, lax=False'],
      ['Args:\n', 'Args:\n        lax: Whether to go on.\n'],
    ],
  ])('%s', async (_, text, ...replacements) => {
    expect((await change('a.py', text, ...replacements)).found).toEqual([]);
  });

  test('parameters that are now passed on as `arguments`', async () => {
    const text = '/**\n * Do.\n * @param {string} path Where.\n */\nfunction f(path) { return g(path); }\n';
    expect((await change('a.js', text, ['f(path)', 'f()'], ['g(path)', 'g(...arguments)'])).found).toEqual([]);
  });

  test("a result that PHP's declaration tells", async () => {
    const text = '<?php\n/**\n * Set.\n * @param int $n How many.\n */\nfunction f($n) {\n  g($n);\n}\n';
    expect((await change('a.php', text, ['f($n)', 'f($n): int'], ['g($n)', 'return g($n)'])).found).toEqual([]);
  });

  test.each([
    [
      'a.py',
      'class G:\n    @cached_property\n    def edges(self):\n        """A view.\n\n        :param data: Of its call.\n        """\n        return View(self)\n',
    ],
    [
      'a.py',
      'def f(style="plain"):\n    """Do.\n\n    :param style: A loop may differ, but the default is "loop".\n    """\n    g(style)\n',
    ],
    ['a.js', 'class A {\n  /**\n   * Set.\n   * @param {string} origin Whose.\n   */\n  set() {}\n}\n'],
    ['a.py', 'def f(a, b, c):\n    """Do.\n\n    :param b: The only one that is not plain.\n    """\n    g(a, b, c)\n'],
    ['a.py', 'def f(a="2 * n"):\n    """Do.\n\n    :param a: How many. Default is "2*n".\n    """\n    g(a)\n'],
    ['a.js', '/**\n * Do.\n * @param {A} a One.\n * @param {B} b Two.\n */\nconst f = (a) => (b) => g(a, b);\n'],
    [
      'a.py',
      '@fill\ndef f(a, meta):\n    """Do.\n\n    Parameters\n    ----------\n    a : int\n        One.\n    $META\n    """\n    g(a)\n',
    ],
    ['a.php', '<?php\n/**\n * @param int[] $c\n * @param int[] $b\n */\nfunction f(int $a, array $b, array $c) {}\n'],
    [
      'a.py',
      'def f(a, b=None):\n    """Do.\n\n    :param a: One.\n    """\n    if b is not None:\n        raise Gone\n',
    ],
    ['a.py', 'def f(a, b=DEPRECATED):\n    """Do.\n\n    :param a: One.\n    """\n    g(a)\n'],
    ['a.py', 'def f(a, b):\n    """Do. See `g` for the other arguments.\n\n    :param a: One.\n    """\n    g(a, b)\n'],
    [
      'a.py',
      'def f(a, b):\n    """Do.\n\n    Parameters\n    ----------\n    a : int\n        One.\n    * : *\n        See g.\n    """\n    g(a, b)\n',
    ],
    ['a.js', '/**\n * Do.\n * @param [HttpAgent] agent The new one.\n */\nfunction f(agent) {}\n'],
    [
      'a.h',
      '/** Told of each.\n * @param path where\n * @param payload yours\n */\ntypedef int CALLBACK(each_cb)(const char *path, void *payload);\n',
    ],
    [
      'a.py',
      'def f(a, **kwargs):\n    """Do.\n\n    :param a: One.\n    :param size: Passed on.\n    """\n    g(a, **kwargs)\n',
    ],
    [
      'a.py',
      'def f(cls, a):\n    """Do.\n\n    :param cls: A class.\n    :param a: One.\n    """\n    return cls(a)\n',
    ],
    ['a.py', 'def f():\n    """Do.\n\n    Args:\n        None\n\n    Returns:\n        None\n    """\n    g()\n'],
    ['a.py', 'def f():\n    """Do.\n\n    Returns:\n        int: A count.\n    """\n    raise NotImplementedError\n'],
    ['a.py', 'def f(t=5000):\n    """Do.\n\n    :param t: Defaults to 5 seconds.\n    """\n    g(t)\n'],
    [
      'a.js',
      '/**\n * Do.\n * @param {object} options\n * @param {number} options.size\n */\nfunction f({ size }) {}\n',
    ],
    ['a.js', '/**\n * Do.\n * @param {string} first\n */\nfunction f() { return arguments[0]; }\n'],
    [
      'a.ts',
      '/**\n * Do.\n * @param event - Unused.\n * @returns When done.\n */\nasync function f(_event: E): Promise<void> {}\n',
    ],
    ['a.rb', '# Do.\n# @param block [Proc] the work\ndef f(&block)\nend\n'],
    ['a.cpp', '/** Do.\n * @param field which\n */\nint f(int Meter::* const field);\n'],
    ['a.c', '/** Do.\n * @param size how many\n */\nint f(int);\n'],
    ['A.java', 'class A extends B {\n  /** {@inheritDoc}\n   * @param a one\n   */\n  void f(int a, int b) {}\n}\n'],
    ['A.cs', 'class A {\n  /// <summary>Do.</summary>\n  /// <returns>A task.</returns>\n  Task F() => G();\n}\n'],
  ])('%s: %j', async (path, text) => {
    expect(await standing(path, text)).toEqual([]);
  });
});

test('a Kotlin property needs no `@param`, whatever its backticks hold', async () => {
  const text =
    '/**\n * A box.\n *\n * @param size How big.\n */\nclass Box(size: Int, val `a) b`: Int, var open: Boolean)\n';
  expect(await standing('Box.kt', text)).toEqual([]);
});
