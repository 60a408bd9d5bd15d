import { afterAll, expect, test } from 'vitest';
import { Repository, WorkingTree } from '../../src/git/index.ts';
import { SourceParser } from '../../src/languages/index.ts';
import { Memory } from '../../src/memory/index.ts';
import { OpenSnapshot } from '../../src/memory/open-snapshot.ts';
import { openModel } from '../../src/model/index.ts';
import { loadSettings } from '../../src/review/index.ts';
import type { Files } from '../support/files.ts';
import { Project } from '../support/project.ts';
import { pythonFunction as fn } from '../support/sources.ts';

const parser = new SourceParser();
afterAll(() => parser.close());

function store() {
  const saved: Uint8Array[] = [];
  return { saved, load: async () => saved.at(-1) ?? null, save: async (bytes: Uint8Array) => void saved.push(bytes) };
}

async function open(files: Files) {
  const project = await Project.create(files);
  const repository = await Repository.open(project.root);
  const settings = await loadSettings(new WorkingTree(repository));
  const workspace = { repository, settings, parser, model: openModel(project.writer, {}, {}), snapshots: store() };
  return { project, workspace, commit: await repository.head() };
}

test("a lender's snapshot is saved once, and not again while nothing changes", async () => {
  const lender = await open({ 'a.py': fn('rank', 'Rank the rows.') });
  const { workspace, commit } = await open({ 'a.py': fn('keep', 'Keep every row.') });
  const extraMemory = [{ ...lender.workspace, name: 'lender', commit: lender.commit }];
  for (const _ of ['first', 'second']) {
    await Memory.index({ ...workspace, extraMemory }, commit);
    expect([workspace, lender.workspace].map(({ snapshots }) => snapshots.saved.length)).toEqual([1, 1]);
  }
});

test("a stored comment keeps its own language, and shows no other revision's remarks", async () => {
  const rank = (remark: string) => `/** Rank the rows. */\nfunction rank(rows) {\n  // ${remark}\n  go(rows);\n}\n`;
  const { project, workspace, commit } = await open({ 'a.js': rank('Merged.'), 'b.ts': rank('Merged.') });
  await Memory.asOf(workspace, project.commit({ 'a.js': rank('Unmerged.') }));
  const { entries } = await Memory.asOf(workspace, commit);
  expect(entries.map(({ language }) => language)).toEqual(['javascript', 'typescript']);
  expect(entries.map(({ code }) => /\/\/ (.*)/.exec(code)?.[1])).toEqual(['Merged.', 'Merged.']);
});

test('a partial snapshot keeps what an index saved meanwhile', async () => {
  const shared = store();
  const [review, index] = [await OpenSnapshot.load(shared), await OpenSnapshot.load(shared)];
  index.files.set('far', 'generated');
  await index.save();
  review.isPartial = true;
  review.files.set('near', 'generated');
  await review.save();
  expect([...(await OpenSnapshot.load(shared)).files.keys()].sort()).toEqual(['far', 'near']);
});
