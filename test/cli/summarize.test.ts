import { expect, test } from 'vitest';
import { Project } from '../support/project.ts';
import { pythonFunction as fn } from '../support/sources.ts';

const shelf = (parameters: string) => `class Shelf:
    def load(self${parameters}):
        """Read the shelf's books."""
        return self.db.execute("SELECT title FROM books WHERE shelf_id = %s", self.id)
`;

test("says what changed, symbol by symbol, in the author's words where there are any", async () => {
  const project = await Project.create(
    { 'a.py': shelf('') + fn('drop') + fn('merge') + fn('move') + fn('stay') },
    {
      'a.py': shelf(', limit') + fn('merge').replace('def merge', 'def combine') + fn('stay') + fn('rank'),
      'b.py': fn('move'),
      'migrations/002.sql': 'ALTER TABLE books ADD COLUMN isbn text;\n',
    },
  );
  const { symbols, schema } = await project.json('summarize');
  expect(symbols).toMatchObject([
    {
      symbol: 'Shelf.load',
      change: 'changed',
      summary: "Read the shelf's books.",
      source: 'comment',
      signature: expect.stringContaining('limit'),
      previous: { signature: expect.not.stringContaining('limit') },
      sql: [expect.stringContaining('books')],
    },
    { symbol: 'combine', change: 'renamed', previous: { symbol: 'merge' } },
    { symbol: 'rank', change: 'added', summary: 'Handle rank with care.', source: 'model' },
    { symbol: 'drop', change: 'removed' },
    { symbol: 'move', change: 'moved', path: 'b.py', previous: { path: 'a.py' } },
  ]);
  expect(schema).toMatchObject([{ path: 'migrations/002.sql', text: expect.stringMatching(/isbn.*books/) }]);
  expect((await project.run('summarize')).stdout).toContain('Added rank: Handle rank with care. †');
  const { stdout } = await project.run('summarize', '--format', 'markdown');
  expect(stdout).toContain('- Added [`rank`](./a.py#L');
  expect(stdout).toContain('<i>Handle rank with care.</i> †');

  project.env.DOCWREN_RUNNER_URL = '';
  const facts = await project.json('summarize', '--structure-only');
  expect(facts.symbols.map(({ source }: { source: string }) => source)).toEqual(['comment', null, null, null, null]);
});

test("a comment's control characters never reach the terminal", async () => {
  const project = await Project.create({}, { 'a.py': fn('rank', 'Rank \x1b[2J the rows.') });
  const { stdout } = await project.run('summarize');
  expect(stdout).toContain('the rows.');
  expect(stdout).not.toContain('\x1b');
});
