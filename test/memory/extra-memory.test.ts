import { basename } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Harness, SETTINGS } from '../app/harness.ts';
import { Project } from '../support/project.ts';
import type { ScriptedWriter } from '../support/scripted-writer.ts';
import { pythonFunction as fn } from '../support/sources.ts';

const LENT = 'Rank rows by their league points.';
const LENDER = { 'league.py': fn('rank', LENT) };
const CHANGE = { 'cup.py': fn('rank_again') };
const recalled = ({ tasks }: ScriptedWriter) =>
  tasks.splice(0).flatMap(({ references }) => references.map(({ summary }) => summary));

describe('the CLI', () => {
  test("recalls a named clone's comments after the project's own, cites it, and forgets it once unset", async () => {
    const lender = await Project.create({
      ...LENDER,
      'hidden.py': fn('rank_all', 'Words that are excluded.'),
      [SETTINGS]: 'exclude: [hidden.py]',
    });
    const project = await Project.create({ 'a.py': fn('keep', 'Keep every tenth line.') }, CHANGE);
    project.git('config', '--add', 'docwren.memoryFrom', `../${basename(lender.root)}`);
    const { suggestions } = await project.suggest();
    expect(recalled(project.writer)).toEqual(['Keep every tenth line.', LENT]);
    expect(suggestions[0]?.reference).toMatchObject({ repository: basename(lender.root), path: 'league.py' });
    project.git('config', '--unset-all', 'docwren.memoryFrom');
    await project.suggest();
    expect(recalled(project.writer)).toEqual(['Keep every tenth line.']);
  });

  test('takes none from a committed file, and names a folder that is no repository', async () => {
    const lender = await Project.create(LENDER);
    const project = await Project.create({ [SETTINGS]: `memoryFrom: [${basename(lender.root)}]` }, CHANGE);
    expect((await project.suggest()).suggestions).toHaveLength(1);
    expect(recalled(project.writer)).toEqual([]);
    project.git('config', 'docwren.memoryFrom', '../absent');
    expect(await project.run('suggest')).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/memoryFrom names .*absent/),
    });
  });
});

describe('the App', () => {
  const app = new Harness();

  test.each([
    ['public', 'public', false, true],
    ['public', 'private', false, true],
    ['private', 'private', true, true],
    ['private', 'private', false, false],
    ['private', 'public', true, false],
    ['uninstalled', 'private', true, false],
  ])('a %s repository and a %s borrower (named by it: %s) lends: %s', async (from, to, consents, lends) => {
    const lender = app.github.createRepository(LENDER);
    const borrower = app.github.createRepository({ [SETTINGS]: `memoryFrom: [${lender.name.toUpperCase()}]` });
    lender.isPrivate = from === 'private';
    borrower.isPrivate = to === 'private';
    if (from === 'uninstalled') lender.installationId = null;
    if (consents) lender.commit('main', { [SETTINGS]: `memoryFor: [${borrower.name}]` });
    const pull = await borrower.openPull(CHANGE);
    expect(await app.outcomes()).toEqual([lends ? 'posted' : 'bad-settings']);
    expect(recalled(app.writer)).toEqual(lends ? [LENT] : []);
    if (lends) expect(pull.reviewComments[0]?.body).toContain(`(${lender.url}/blob/`);
  });
});
