import { rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readList } from '../../bench/fresh/list.ts';
import { mine } from '../../bench/fresh/mine.ts';
import { play } from '../../bench/fresh/play.ts';
import { tablesOf } from '../../bench/fresh/score.ts';
import { AUTHORS, type Label, sheetOf } from '../../bench/fresh/sheet.ts';
import type { TriedCommit } from '../../bench/fresh/trial.ts';
import { Round } from '../../bench/replay/round.ts';
import { withWorkspace } from '../../src/cli/local/workspace.ts';
import { temporaryFolder } from '../support/files.ts';
import { Project } from '../support/project.ts';
import { pythonFunction } from '../support/sources.ts';

const described = (name: string) =>
  pythonFunction(name, `Words on ${name}.\n\n    Args:\n        rows: The rows of ${name}.\n    `);

test('symbols are mined, suggested for without their comments, put on a blind sheet and scored', async () => {
  const earlier = ['one', 'two', 'three', 'four', 'five', 'six'].map(described).join('');
  const project = await Project.create({ 'shop.py': earlier, 'old.py': described('moved') });
  const commit = project.commit({
    'old.py': '',
    'large.csv': 'A clone may lack this.',
    'new.py': [...['moved', 'apples', 'pears', 'plums', '_hidden'].map(described), pythonFunction('bare')].join(''),
    'empty.py': 'class Empty(Exception):\n    """Has no other body."""\n',
    'tests/test_new.py': described('helper'),
  });
  for (const [name, value] of Object.entries(project.env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  const repo = 'acme/shop';
  const drawn = (since: string) =>
    withWorkspace((workspace) => mine(workspace, { repo, commit, language: 'python' }, { since, seed: '1', each: 9 }), {
      cwd: project.root,
    });
  const mined = await drawn('2025-06-01');
  expect(mined.map(({ symbol }) => symbol).sort()).toEqual(['apples', 'pears', 'plums']);
  expect(await drawn('2099-01-01')).toEqual([]);

  const blob = project.git('rev-parse', 'HEAD:large.csv');
  rmSync(join(project.root, '.git/objects', blob.slice(0, 2), blob.slice(2)));
  const clones = temporaryFolder();
  symlinkSync(project.root, join(clones, 'acme+shop'));
  const list: typeof mined = [
    ...mined,
    { repo, commit, path: 'empty.py', symbol: 'Empty', doc: [2, 2] },
    { repo, commit, path: 'new.py', symbol: '_hidden', doc: [1, 99] },
  ];
  const round = new Round<TriedCommit>(temporaryFolder());
  const onCommit = vi.fn();
  const how = { list, clones, scratch: join(temporaryFolder(), 'tree'), onCommit };
  await play(round, how);
  await play(round, how);
  expect(onCommit).toHaveBeenCalledOnce();
  await expect(play(round, { ...how, all: true })).rejects.toThrow('was begun with');
  expect([project.git('rev-parse', 'HEAD'), project.git('status', '--porcelain')]).toEqual([commit, '']);
  const shownToModel = JSON.stringify(project.writer.tasks);
  expect(shownToModel).toContain('apples_seen');
  expect(shownToModel).not.toMatch(/Words on (apples|pears|plums)|bare_seen/);

  const trials = round.results().flatMap(({ trials }) => trials);
  expect(trials.map(({ fate }) => fate)).toEqual(['suggested', 'suggested', 'suggested', 'untried', 'private']);
  const apples = trials.find(({ symbol }) => symbol === 'apples');
  expect(apples?.author).toEqual({ summary: 'Words on apples.', 'parameter rows': 'The rows of apples.' });
  expect(Object.keys(apples?.ours ?? {})).toEqual(['summary', 'parameter rows']);
  expect(apples?.code).toBe(pythonFunction('apples').replace(/\n+$/, '\n'));

  const { sheet, key } = sheetOf(new Map([['candidate', trials]]));
  expect(sheet).not.toMatch(/candidate|author|confidence|Empty|rows of _hidden/);
  const labels = new Map<string, Label>();
  for (const { writer, symbol, sentences } of key) {
    for (const { id, part, text } of sentences) {
      expect(sheet).toContain(`- ${id} (${part}): ${text}\n`);
      if (part === 'summary') labels.set(id, writer !== AUTHORS && symbol === 'pears' ? 'false' : 'take');
    }
  }
  expect(tablesOf(key, labels)).toMatchObject({
    Summaries: {
      candidate: { suggested: '3/4 75% (30 to 95)', 'worth taking': '2/3 67% (21 to 94)', false: '1/3 33% (6 to 79)' },
      [AUTHORS]: { 'worth taking': '4/4 100% (51 to 100)', false: '0/4 0% (0 to 49)' },
    },
    'Descriptions of parameters, results and exceptions': { candidate: { unlabelled: 3 } },
    'candidate: summaries by language': { python: { unlabelled: 0 } },
    'candidate: why there was no suggestion': { private: { symbols: 1 }, untried: { symbols: 1 } },
  });
});

test('a list with a bad row is refused by its line', () => {
  const file = join(temporaryFolder(), 'list.jsonl');
  writeFileSync(file, '\r\n{"repo": "acme/shop"}\r\n');
  expect(() => readList(file)).toThrow('list.jsonl, line 2');
});
