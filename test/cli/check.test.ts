import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { sarifFaults } from '../stale/sarif-schema.ts';
import { Project } from '../support/project.ts';
import { UNSURE } from '../support/scripted-writer.ts';

const PICK = `def pick(rows, pos):
    """Take the \`pos\`-th row, less its \`row_tax\`.

    :param rows: All of them.
    :param pos: Counted from 0.
    """
    return rows[pos]
`;
const PATH = 'my shop, 100%/pick.py';
const BASE = { [PATH]: PICK, 'tax.py': 'def row_tax(row):\n    return row.tax\n\n\nRATE = 2\n' };
const CHANGE = { [PATH]: PICK.replace('rows, pos', 'rows, index').replace('[pos]', '[index]'), 'tax.py': 'RATE = 2\n' };

describe('check', () => {
  test('reports in each format, exits with 1, and asks no model', async () => {
    const project = await Project.create(BASE, CHANGE);
    const text = await project.run('check', '--base', 'main', '--structure-only');
    expect(text.code).toBe(1);
    expect(text.stdout).toContain(`${PATH}:2 pick (parameter-renamed)\nThe parameter \`pos\` is now \`index\`.\n`);
    expect(text.stdout).toContain(`\n${' '.repeat(41)}^^^^^^^\nCaused by tax.py:1\n`);
    expect(text.stdout).toMatch(/2 stale comments\..* repairs 1\.\n$/);

    const { suggestions } = JSON.parse((await project.run('check', '--format', 'json')).stdout);
    expect(suggestions).toMatchObject([
      { path: PATH, symbol: 'pick', language: 'python', reason: 'stale', edit: { line: 2, deleteLines: 4 } },
      { reason: 'stale', detail: 'The text cites `row_tax`, which is gone.', edit: null, reference: null },
    ]);

    const log = JSON.parse((await project.run('check', '--format', 'sarif')).stdout);
    expect(await sarifFaults(log)).toEqual([]);
    expect(await sarifFaults({ ...log, version: '2' })).not.toEqual([]);
    expect(log.runs[0].results[1].locations[0].physicalLocation).toMatchObject({
      artifactLocation: { uri: 'my%20shop%2C%20100%25/pick.py' },
      region: { startLine: 2, startColumn: 41, endColumn: 48 },
    });

    expect((await project.run('check', '--format', 'github')).stdout.split('\n')[1]).toBe(
      '::warning file=my shop%2C 100%25/pick.py,line=2,col=41,endColumn=48,title=Stale comment%3A pick::The text cites `row_tax`, which is gone. Caused by tax.py:1.',
    );
    expect([project.writer.tasks, project.writer.embedded]).toEqual([[], []]);
  });

  test('lets an old project adopt it: with a base, only the change counts', async () => {
    const project = await Project.create({ ...BASE, ...CHANGE }, { 'tax.py': 'RATE = 3\n' });
    expect(await project.run('check', '--base', 'main')).toMatchObject({
      code: 0,
      stdout: 'No stale comments found.\n',
    });
    expect((await project.run('check', '.')).code).toBe(1);
    expect(await project.run('check', '--base', 'nowhere')).toMatchObject({ code: 2, stdout: '' });
  });
});

describe('suggest', () => {
  test('repairs by patch and by --write alike, and leaves what it is unsure of', async () => {
    const project = await Project.create(BASE, CHANGE);
    const { stdout: patch } = await project.run('suggest', '--format', 'patch');
    execFileSync('git', ['apply'], { cwd: project.root, input: patch });
    expect(project.read(PATH)).toBe(PICK.replaceAll('pos', 'index'));

    project.write(CHANGE);
    const { stdout } = await project.run('suggest', '--stale', '--write');
    expect(stdout).toContain('Applied 1 suggestion in 1 file. 1 stale comment to repair by hand.');
    expect(project.read(PATH)).toBe(PICK.replaceAll('pos', 'index'));
  });

  test('has the model describe a new parameter, and offers no edit when it is unsure', async () => {
    const change = { [PATH]: PICK.replace('rows, pos', 'rows, pos, wrap, lax') };
    const project = await Project.create(BASE, change, (_, field) =>
      field?.name === 'wrap' ? 'whether to start again at the end' : UNSURE,
    );
    const { suggestions } = await project.suggest();
    expect(Object.fromEntries(suggestions.map(({ drift, edit }) => [drift?.fragment, edit]))).toEqual({
      wrap: { line: 6, deleteLines: 0, text: '    :param wrap: Whether to start again at the end.\n' },
      lax: null,
    });
  });

  test('puts stale comments before missing ones, within one cap', async () => {
    const fresh = 'def tally(rows):\n    kept = [row for row in rows if row.paid]\n    return len(kept)\n';
    const project = await Project.create(BASE, {
      ...CHANGE,
      'new.py': fresh,
      '.github/docwren.yml': 'maxSuggestions: 2\n',
    });
    const { suggestions, skipped } = await project.suggest();
    expect(suggestions.map(({ reason }) => reason)).toEqual(['stale', 'stale']);
    expect(skipped).toMatchObject([{ symbol: 'tally', reason: 'over-limit' }]);
  });
});
