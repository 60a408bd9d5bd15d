import { describe, expect, test } from 'vitest';
import { Project } from '../support/project.ts';
import { type Script, UNSURE } from '../support/scripted-writer.ts';
import { ENCODINGS, version } from './support.ts';

const WORDS: Record<string, string> = { rows: 'Where to look.', last: 'Where to stop.' };
const script: Script = (_, field) =>
  field && (field.kind === 'throws' ? 'If it is empty.' : (WORDS[field.name ?? ''] ?? 'The entry found.'));
const SETTINGS = { '.github/docwren.yml': 'sections: [parameters, returns, throws]\n' };

const BODY = '    if not rows:\n        raise KeyError(last)\n    return rows[last]\n';
const SAMPLES: Record<string, string> = {
  'google/one_line.py': `def pick(rows, last):
<    """Take an entry."""
+    """Take an entry.
+
+    Args:
+        rows: Where to look.
+        last: Where to stop.
+
+    Returns:
+        The entry found.
+
+    Raises:
+        KeyError: If it is empty.
+    """
${BODY}`,
  'google/sections.py': `def pick(rows, last):
    """Take an entry.

+    Args:
+      rows: Where to look.
+      last: Where to stop.
+
    Returns:
      Its  own   words

+    Raises:
+      KeyError: If it is empty.
+
    Examples:
      >>> pick([1], 0)
    """
${BODY}`,
  'numpy/a.py': `def pick(rows: list, last: int) -> int:
    """Take an entry.

    Parameters
    ----------
    rows : list
        Mine.
    last : int
        Mine too.

+    Returns
+    -------
+    int
+        The entry found.
+
    Notes
    -----
    It is quick.
    """
    return rows[last]
`,
  'sphinx/a.py': `def pick(rows, last):
    """Take an entry.

+    :param rows: Where to look.
+    :param last: Where to stop.
    :return: Mine.
    :rtype: int
+    :raises KeyError: If it is empty.
    """
${BODY}`,
  'a.js': `</** Takes an entry. */
+/**
+ * Takes an entry.
+ * @param rows - Where to look.
+ * @param last - Where to stop.
+ * @returns The entry found.
+ */
export function pick(rows, last) {
  return rows[last];
}
`,
  'a.ts': `/**
 * Takes an entry.
 *
 * @remarks It is quick.
+ * @param rows - Where to look.
+ * @param last - Where to stop.
+ * @returns The entry found.
 * @example pick([1], 0)
 */
export const pick = (rows: number[], last: number): number => rows[last];
`,
  'A.java': `/** Holds things. */
public class A {
\t/**
\t * Takes an entry.
\t *
+\t * @param rows Where to look.
+\t * @param last Where to stop.
\t * @return Mine.
+\t * @throws IOException If it is empty.
\t * @since 2
\t */
\tpublic int pick(int[] rows, int last) throws IOException { return rows[last]; }
}
`,
  'a.kt': `/**
 * Takes an entry,
< * and quickly. */
+ * and quickly.
+ *
+ * @param last Where to stop.
+ * @return The entry found.
+ */
fun pick(last: Int): Int { return ROWS[last] }
`,
  'a.php': `<?php
/**
 * Takes an entry.
+ *
+ * @param int $last Where to stop.
+ * @return int The entry found.
 */
function pick(int $last): int { return ROWS[$last]; }
`,
  'a.rb': `# Takes an entry.
+#
+# @param last Where to stop.
+# @return The entry found.
def pick(last)
  ROWS[last]
end
`,
  'a.rs': `/// Takes an entry.
///
+/// # Arguments
+///
+/// * \`last\` - Where to stop.
+///
+/// # Returns
+///
+/// The entry found.
+///
/// # Panics
///
/// Never.
pub fn pick(last: usize) -> u8 { ROWS[last] }
`,
  'a.h': `/// Takes an entry.
+///
+/// @param last Where to stop.
+/// @return The entry found.
int pick(int last);
`,
  'a.hpp': `/*!
  Takes an entry.
+  @param last Where to stop.
  @return Mine.
*/
int take(int last);
`,
  'A.cs': `/// <summary>Holds things.</summary>
public class A {
    /// <summary>Takes an entry.</summary>
+    /// <param name="last">Where to stop.</param>
+    /// <returns>The entry found.</returns>
    /// <remarks>It is quick.</remarks>
    public int Pick(int last) { return Rows[last]; }
}
`,
  'A.sol': `/// @notice Holds things.
interface A {
    /// @notice Takes an entry.
    /// @dev It is quick.
+    /// @param last Where to stop.
    /// @return found Mine.
+    /// @return rows Where to look.
    function pick(uint256 last) external returns (uint256 found, uint256 rows);
}
`,
  'a.sql': `-- Takes an entry.
+-- @param last Where to stop.
+-- @return The entry found.
CREATE FUNCTION pick(last int) RETURNS int LANGUAGE sql AS $$ SELECT n FROM t WHERE id = last $$;
`,
  'a.go': 'package a\n\n// Pick takes an entry.\nfunc Pick(last int) int { return rows[last] }\n',
};

test.each(ENCODINGS)('each style gains its entries and keeps the rest, with %s', async (_, encoded) => {
  const project = await Project.create(SETTINGS, version(SAMPLES, 'before', encoded), script);
  await project.suggest('.', '--write');
  const written = Object.fromEntries(Object.keys(SAMPLES).map((path) => [path, project.read(path)]));
  expect(written).toEqual(version(SAMPLES, 'after', encoded));
  expect((await project.suggest('.')).suggestions).toEqual([]);
});

const bare = (name: string, parameters = 'rows', comment = 'Takes an entry.', body = 'log(rows);') =>
  `/** ${comment} */\nexport function ${name}(${parameters}) {\n  ${body}\n}\n`;
const full = (name: string) => bare(name, 'rows', 'Counts them.\n * @param rows - The table that is read.\n');
const HABIT = { 'old.js': ['a', 'b', 'c', 'd', 'e'].map(full).join('\n') };

describe('when entries are wanted', () => {
  test("by habit, and the project's own words come before the model's", async () => {
    const project = await Project.create(HABIT, { 'new.js': bare('pick', 'rows, last') }, script);
    expect((await project.suggest('--write')).suggestions).toMatchObject([
      { reason: 'missing', completes: true, detail: 'Describes `rows` and `last`.', reference: { path: 'old.js' } },
    ]);
    expect(project.read('new.js')).toContain(
      '@param rows - The table that is read.\n * @param last - Where to stop.\n',
    );
    expect(project.writer.tasks.flatMap(({ fields }) => fields)).toEqual([{ kind: 'parameter', name: 'last' }]);
  });

  test('not where many comments do without, the prose has told it, or the comment points elsewhere', async () => {
    const mixed = { 'old.js': HABIT['old.js'] + bare('f') + bare('g') };
    expect(await (await Project.create(mixed, { 'new.js': bare('pick') })).outcomes()).toEqual({});
    const change =
      bare('list', 'rows', 'Lists them.\n * **Parameters**: as ever.\n') +
      bare('pick', 'rows', 'Takes one of `rows`.') +
      bare('take', 'rows', 'Takes. @inheritdoc');
    expect(await (await Project.create(HABIT, { 'new.js': change })).outcomes()).toEqual({});
  });

  test("a list that only says the author's words again is begun for a linter, and not by habit", async () => {
    const change = { 'new.js': bare('drop', 'claimName', 'Removes one named claim.') };
    const repeating: Script = (_, field) => field && 'The name of the claim to be removed.';
    const linter = { '.eslintrc.json': '{"extends": ["plugin:jsdoc/recommended"]}' };
    expect(await (await Project.create(HABIT, change, repeating)).outcomes()).toEqual({ drop: 'repeats-name' });
    expect(await (await Project.create(linter, change, repeating)).outcomes()).toEqual({ drop: 'suggested' });
  });

  test.each([
    ['.eslintrc.json', '{"extends": ["plugin:jsdoc/recommended"]}', 'a.js', true],
    [
      '.eslintrc.json',
      '{"extends": ["plugin:jsdoc/recommended"], "rules": {"jsdoc/require-param": "off"}}',
      'a.js',
      false,
    ],
    ['checkstyle.xml', '<module name="JavadocMethod"/>', 'A.java', true],
    ['pyproject.toml', '[tool.pydoclint]\nstyle = "google"\n', 'a.py', false],
    ['pyproject.toml', '[tool.pydoclint]\nstyle = "google"\nskip-checking-short-docstrings = false\n', 'a.py', true],
  ])('by %s: %s', async (config, text, path, isWanted) => {
    const sources: Record<string, string> = {
      'a.js': bare('pick'),
      'A.java':
        '/** Holds. */\npublic class A {\n  /** Takes one. */\n  public void pick(int rows) { log(rows); }\n}\n',
      'a.py': 'def pick(rows):\n    """Take one."""\n    log(rows)\n',
    };
    const project = await Project.create({ [config]: text }, { [path]: sources[path] as string }, script);
    expect((await project.suggest()).suggestions).toHaveLength(Number(isWanted));
  });

  test('a change answers only for what it brought', async () => {
    const project = await Project.create(
      { ...SETTINGS, 'a.js': bare('same') + bare('edited') + bare('grown') },
      { 'a.js': bare('same') + bare('edited', 'rows', undefined, 'log(rows, 1);') + bare('grown', 'rows, last') },
      script,
    );
    expect(await project.outcomes()).toEqual({ grown: 'suggested' });
  });

  test('a list that must be whole is not begun with an unsure entry', async () => {
    const project = await Project.create(
      SETTINGS,
      { 'a.h': '/** Takes one. */\nvoid pick(int rows, int last);\n' },
      (task, field) => (field?.name === 'last' ? UNSURE : script(task, field)),
    );
    expect(await project.outcomes()).toEqual({ pick: 'unsure' });
  });
});
