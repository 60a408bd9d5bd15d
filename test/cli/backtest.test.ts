import { describe, expect, test } from 'vitest';
import type { BacktestReport } from '../../src/cli/backtest-report/scores.ts';
import { Project } from '../support/project.ts';
import { UNSURE } from '../support/scripted-writer.ts';
import { define, SHOP } from './shop.ts';

describe('backtest', () => {
  test("sets what it writes beside the author's words, with scores, baselines and silence", async () => {
    const project = await Project.create(SHOP, {}, ({ name }) => {
      if (name === 'paid_rows') return 'Keep the rows that were settled.';
      return name === 'late_rows' ? { text: 'Find what is behind.', ...UNSURE } : undefined;
    });
    const { rows, scores, silent }: BacktestReport = await project.json('backtest');
    expect(rows.map(({ symbol }) => symbol).sort()).toEqual(['late_rows', 'paid_rows', 'void_rows']);
    expect(rows.find(({ symbol }) => symbol === 'paid_rows')).toMatchObject({ line: 1, rougeL: 100, silent: null });
    expect(rows.at(-1)).toMatchObject({
      original: 'Keep the rows that are overdue.',
      written: 'Find what is behind.',
      silent: 'unsure',
      baselines: { name: 'late rows.', nearest: expect.stringMatching(/^Keep the rows that (?!are overdue)/) },
    });
    expect(silent).toEqual({ count: 1, share: 1 / 3, reasons: { unsure: 1 } });
    expect(scores.offered?.docwren.rougeL.mean).toBeGreaterThan(scores.all.docwren.rougeL.mean);
    expect(project.writer.tasks).toHaveLength(3);

    const { stdout } = await project.run('backtest');
    expect(stdout).toContain('  author   Keep the rows that are overdue.\n  docwren  Find what is behind.\n');
    expect(stdout).toContain('would have stayed silent on 1 of 3 (33%): 1 unsure.');
    expect((await project.json('backtest', '--limit', '2')).rows).toHaveLength(2);
    expect(project.git('status', '--porcelain')).toBe('');
  });

  test('shows the model no version or copy of the hidden comment', async () => {
    const body = 'return sorted(rows, key=lambda row: row.due)';
    const project = await Project.create({ ...SHOP, 'old.py': define('by_date', 'Order by the zebra rule.', body) });
    project.git('rm', 'old.py');
    project.commit({ 'due.py': define('by_due', 'Order under the zebra custom.', `${body}[::-1]`) });
    project.commit({
      'due.py': define('by_due', 'Sort them the zebra way.', `${body}[::-1]`),
      'copy.py': define('by_day', 'Sort them, the zebra way!', 'return sorted(rows, key=lambda row: row.day)'),
    });
    await project.json('backtest');
    const task = project.writer.tasks.find(({ name }) => name === 'by_due');
    expect(task?.references.length).toBeGreaterThan(0);
    expect(JSON.stringify(task)).not.toContain('zebra');
  });

  test('says what is wrong before it writes anything', async () => {
    const project = await Project.create({ 'a.py': 'def f():\n    pass\n' });
    expect(await project.run('backtest')).toMatchObject({ code: 2, stderr: expect.stringContaining('no documented') });
    project.commit(SHOP);
    for (const file of ['nowhere/report.html', '.', 'a.py/report.html', '']) {
      const outcome = await project.run('backtest', '--html', file);
      expect(outcome).toMatchObject({ code: 2, stderr: expect.stringContaining('Cannot write') });
    }
    expect(project.writer.tasks).toEqual([]);
  });
});
