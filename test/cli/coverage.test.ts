import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import MarkdownIt from 'markdown-it';
import { describe, expect, test } from 'vitest';
import type { CoverageReport } from '../../src/cli/coverage-report/tally.ts';
import { launchBrowser } from '../support/browser.ts';
import { Project } from '../support/project.ts';
import { pythonFunction as fn } from '../support/sources.ts';

const WEB = 'web|<b>';
const SHOP = {
  'shop/cart.py':
    fn('rank', 'Order them by worth.') +
    fn('sift') +
    fn('_hide') +
    fn('_tuck', 'Put them away.') +
    fn('keep', 'Hold on to them.\n\n    :param items: All of them.\n    '),
  'shop/tax/rate.py': fn('fold', 'Make one of many.'),
  'tests/test_cart.py': fn('test_rank'),
  [`${WEB}/page.ts`]: `export function draw<b>(rows: b[]) {
  const seen = rows.filter((row) => row !== null);
  return seen.map((row) => String(row)).join();
}
`,
};

describe('coverage', () => {
  test('counts by folder and language, with the stale apart, and asks no model', async () => {
    const project = await Project.create(SHOP);
    const report: CoverageReport = await project.json('coverage');
    expect(report.total).toEqual({ documented: 2, stale: 1, missing: 2, percent: 40 });
    expect(report.languages).toEqual([
      { language: 'python', documented: 2, stale: 1, missing: 1, percent: 50 },
      { language: 'typescript', documented: 0, stale: 0, missing: 1, percent: 0 },
    ]);
    expect(report.folders.map(({ folder, percent }) => [folder, percent])).toEqual([
      ['shop', 33.3],
      ['shop/tax', 100],
      [WEB, 0],
    ]);
    expect(report.symbols).toMatchObject([
      { path: 'shop/cart.py', line: 6, symbol: 'sift', state: 'missing' },
      { symbol: 'keep', state: 'stale', detail: expect.stringContaining('items') },
      { symbol: 'draw', state: 'missing' },
    ]);

    const { stdout } = await project.run('coverage', 'shop');
    expect(stdout).toMatch(/^shop +1 +1 +1 +33\.3%$/m);
    expect(stdout).toContain('50.0% documented: 2 of 4, with 1 stale and 1 missing. Add --list to name them.');
    expect(stdout).not.toContain('sift');
    expect((await project.run('coverage', '--list')).stdout).toContain('shop/cart.py:6 sift (missing)\n');

    const markdown = (await project.run('coverage', '--list', '--format', 'markdown')).stdout;
    const rendered = new MarkdownIt({ html: true }).render(markdown);
    expect(rendered).toContain('<td><code>web|&lt;b&gt;</code></td>');
    expect(rendered).toContain('<li><code>shop/cart.py:6</code> <code>sift</code>: missing.</li>');
    expect([project.writer.requests, project.writer.embedded]).toEqual([[], []]);
  });

  test('lacks exactly what suggest writes, and nothing once that is written', async () => {
    const basket = `class Basket:\n${`${fn('__init__')}${fn('weigh')}`.replace(/^(?=.)/gm, '    ')}`;
    const project = await Project.create({ ...SHOP, 'shop/basket.py': basket });
    const missing = async () =>
      ((await project.json('coverage')) as CoverageReport).symbols
        .filter(({ state }) => state === 'missing')
        .map(({ symbol }) => symbol);
    const before = await missing();
    const { suggestions } = await project.suggest('.', '--write');
    const written = suggestions.filter(({ reason }) => reason === 'missing').map(({ symbol }) => symbol);
    expect(before.sort()).toEqual(['Basket', 'Basket.weigh', 'draw', 'sift']);
    expect(written.sort()).toEqual(before);
    expect(await missing()).toEqual([]);
  });

  test('with a base counts the change alone, and fails only under a gate that is set', async () => {
    const change = { 'shop/tax/rate.py': `${SHOP['shop/tax/rate.py']}${fn('trim')}${fn('pad', 'Fill.')}${fn('zip')}` };
    const project = await Project.create(SHOP, change);
    expect((await project.json('coverage', '--base', 'main')).total).toMatchObject({ documented: 1, missing: 2 });
    const gated = (...args: string[]) => project.run('coverage', '--base', 'main', '--fail-under', ...args);
    expect(await gated('33.4')).toMatchObject({ code: 1, stderr: 'Coverage is under 33.4%.\n' });
    expect((await gated('33.3')).code).toBe(0);
    expect(await gated('100', WEB)).toMatchObject({ code: 0, stdout: 'No symbol here calls for a doc comment.\n' });
    for (const bad of ['101', '80%', '']) {
      expect(await gated(bad)).toMatchObject({ code: 2, stderr: expect.stringContaining('from 0 to 100') });
    }
  });

  test('names what it could not read', async () => {
    const project = await Project.create({
      ...SHOP,
      'old.py': Buffer.from('# caf\xe9\ndef f():\n    pass\n', 'latin1'),
    });
    for (const format of ['text', 'markdown'])
      expect((await project.run('coverage', '--format', format)).stdout).toMatch(/Skipped old\.py.*not-utf8/);
  });

  test('writes a page on which a folder opens, with every name as text', { timeout: 600_000 }, async () => {
    const project = await Project.create(SHOP);
    expect(await project.run('coverage', '--html', 'nowhere/page.html')).toMatchObject({ code: 2, stdout: '' });
    expect((await project.run('coverage', '--html', 'page.html')).stdout).toContain('Wrote page.html.');
    const page = await (await launchBrowser()).newPage({ viewport: { width: 400, height: 800 } });
    await page.goto(pathToFileURL(join(project.root, 'page.html')).href);
    const symbol = page.getByText('function draw<b>(rows: b[])');
    expect(await symbol.isVisible()).toBe(false);
    await page.locator('summary', { hasText: WEB }).click();
    expect(await symbol.isVisible()).toBe(true);
    expect(await page.locator('script, b').count()).toBe(0);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(400);
  });
});
