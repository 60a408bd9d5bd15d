import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { Project } from '../support/project.ts';
import { pythonFunction as fn } from '../support/sources.ts';

const recalled = (project: Project) =>
  project.writer.tasks.flatMap(({ references }) => references.map(({ summary }) => summary));

test("a deleted function's last comment is recalled, with the commit that brought it; a live one's earlier wording is not", async () => {
  const project = await Project.create({ 'a.py': fn('rank', 'Rank by an old rule.') + fn('keep', 'Keep a few rows.') });
  const brought = project.commit({
    'a.py': fn('rank', 'Rank rows by their league points.') + fn('keep', 'Keep a few rows.'),
  });
  project.commit({ 'a.py': fn('rank', 'Rank rows by their league points.') + fn('keep', 'Keep every row.') });
  project.commit({ 'a.py': fn('keep', 'Keep every row.') });
  project.write({ 'b.py': fn('rank_again') });
  const { suggestions } = await project.suggest();
  expect(recalled(project)).toEqual(['Rank rows by their league points.', 'Keep every row.']);
  expect(suggestions[0]?.reference).toEqual({ path: 'a.py', symbol: 'rank', commit: brought, line: 1 });
});

test('a symbol recalls neither its own comment nor one that it had under another path', async () => {
  const project = await Project.create({
    'old.py': fn('rank', 'My first words.'),
    'b.py': fn('keep', 'Keep every row.'),
  });
  project.commit({ 'old.py': null, 'a.py': fn('rank', 'My second words.') });
  project.write({ 'a.py': fn('rank') });
  await project.suggest('a.py');
  project.commit();
  await project.suggest('a.py');
  expect(recalled(project)).toEqual(['Keep every row.', 'Keep every row.']);
});

test("a branch's own text is not recalled until it merges, even once it has been indexed", async () => {
  const project = await Project.create({ 'a.py': fn('keep', 'Keep every row.') });
  project.git('checkout', '-b', 'feature');
  project.commit({ 'b.py': fn('sort', 'Unreviewed words.') + fn('rank') });
  await project.json('index');
  await project.suggest('--base', 'main');
  expect(recalled(project)).toEqual(['Keep every row.']);
  project.git('branch', '--force', 'main');
  project.write({ 'c.py': fn('sift') });
  await project.suggest('--base', 'main');
  expect(recalled(project)).toContain('Unreviewed words.');
});

test('two repositories that share a cache share no text', async () => {
  const first = await Project.create({ 'a.py': fn('rank', 'Secret words.') });
  const second = await Project.create({}, { 'b.py': fn('rank_again') });
  second.env.DOCWREN_HOME = first.env.DOCWREN_HOME ?? '';
  await first.json('index');
  expect((await second.suggest()).suggestions).toHaveLength(1);
  expect(recalled(second)).toEqual([]);
});

test('an update costs only what changed', async () => {
  const project = await Project.create({
    'a.py': fn('rank', 'Rank the rows.'),
    'b.py': fn('keep', 'Keep every row.'),
    'tests/c.py': fn('t', 'Test it all.'),
  });
  expect(await project.json('index')).toMatchObject({ version: 1, files: 2, parsed: 2, comments: 2 });
  expect(await project.json('index')).toMatchObject({ parsed: 0, comments: 2 });
  project.commit({ 'b.py': fn('sort', 'Sort the rows.') });
  expect(await project.json('index')).toMatchObject({ parsed: 1, comments: 3, fromHistory: 1 });
  expect(project.writer.embedded).toEqual(['Rank the rows.', 'Keep every row.', 'Sort the rows.']);
});

test('a first review of a large repository reads what is nearest, and leaves the rest to the index', async () => {
  const padding = '\n'.repeat(400_000);
  const far = Array.from({ length: 14 }, (_, at) => [
    `far/${at}.py`,
    fn(`rank${at}`, `Rank far rows ${at}.`) + padding,
  ]);
  const project = await Project.create(
    {
      ...Object.fromEntries(far),
      'zoo/keep.py': fn('keep', 'Keep every row.'),
      'zoo_base/base_box.py': 'class BaseBox:\n    pass\n',
      'zz/crate.py': `class Holder:\n${fn('sift', 'Sift the rows.').replace(/^(?=.)/gm, '    ')}`,
    },
    {
      'zoo/new.py': ['Box(BaseBox)', 'Bag(Holder)']
        .map((header) => `class ${header}:\n${fn('sift').replace(/^(?=.)/gm, '    ')}`)
        .join('\n'),
    },
  );
  // Holder has not been read, and may document its method.
  const outcomes = { 'Box.sift': 'suggested', 'Bag.sift': 'inherited' };
  expect(await project.outcomes()).toMatchObject(outcomes);
  expect(project.writer.embedded).toContain('Keep every row.');
  expect(project.writer.embedded).not.toContain('Sift the rows.');
  expect(await project.json('index')).toMatchObject({ parsed: 3, comments: 16 });
});

test.each([
  ['damaged', Buffer.from('not gzip')],
  ['from another version', gzipSync('{"version":99}')],
])('a snapshot that is %s is built again', async (_, bytes) => {
  const project = await Project.create({ 'a.py': fn('rank', 'Rank the rows.') });
  await project.json('index');
  const folder = join(project.env.DOCWREN_HOME ?? '', 'memory');
  for (const file of readdirSync(folder)) writeFileSync(join(folder, file), bytes);
  expect(await project.json('index')).toMatchObject({ parsed: 1, comments: 1 });
});

test("another language's comments are recalled only when the symbol's own has none", async () => {
  const base = {
    'a.py': fn('rank', 'Rank the rows.'),
    'a.sql': '-- Rows that rank first.\nCREATE VIEW best AS SELECT 1;\n',
  };
  const project = await Project.create(base, { 'b.sql': 'CREATE VIEW rank AS SELECT rank_id FROM rows;\n' });
  await project.suggest();
  expect(recalled(project)).toEqual(['Rows that rank first.']);
  project.write({ 'b.sql': null, 'b.go': 'package b\n\ntype Rank struct{ ID int }\n' });
  await project.suggest();
  expect(recalled(project)).toContain('Rank the rows.');
});

test("a method is not shown its own class's comment", async () => {
  const box = (member: string) => `class Box:\n    """Holds the rows."""\n\n${member.replace(/^(?=.)/gm, '    ')}`;
  const project = await Project.create(
    { 'a.py': box(''), 'b.py': fn('keep', 'Keep every row.') },
    { 'a.py': box(fn('rank')) },
  );
  await project.suggest();
  expect(recalled(project)).toEqual(['Keep every row.']);
});

test("a class is not shown its members' comments", async () => {
  const box = `class Box:\n${fn('rank', 'Rank the rows.').replace(/^(?=.)/gm, '    ')}`;
  const project = await Project.create({ 'a.py': box, 'b.py': fn('keep', 'Keep every row.') });
  await project.suggest('a.py', '--all');
  expect(recalled(project)).toEqual(['Keep every row.']);
});
