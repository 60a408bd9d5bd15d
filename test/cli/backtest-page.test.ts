import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { launchBrowser } from '../support/browser.ts';
import { Project } from '../support/project.ts';
import { UNSURE } from '../support/scripted-writer.ts';
import { define, SHOP } from './shop.ts';

test('backtest writes a page that a browser shows with every text as text, and nothing loaded', {
  timeout: 600_000,
}, async () => {
  const markup = "Keep </td><img src=x onerror=alert(1)> & <script>alert('x')</script> rows.";
  const project = await Project.create({ ...SHOP, 'a<b>&.py': define('odd_rows', markup) }, {}, ({ name }) =>
    name === 'odd_rows' ? { text: 'Keep rows </title><b>if odd', ...UNSURE } : undefined,
  );
  expect((await project.run('backtest', '--html', 'report.html')).stdout).toContain('Wrote report.html.');

  const browser = await launchBrowser();
  const page = await browser.newPage({ viewport: { width: 400, height: 800 } });
  const events: string[] = [];
  page.on('request', (request) => events.push(request.url()));
  page.on('console', (message) => events.push(message.text()));
  const address = pathToFileURL(join(project.root, 'report.html')).href;
  await page.goto(address);
  expect(events).toEqual([address]);
  expect(await page.locator('img, script, b').count()).toBe(0);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(400);
  expect(await page.locator('circle.offered').count()).toBe(3);

  const [unsure, sure] = await Promise.all(
    ['.silent', '.offered'].map((dot) => page.locator(dot).first().boundingBox()),
  );
  expect(unsure?.x).toBeLessThan(sure?.x ?? 0);
  await page.locator('circle.silent').click();
  const row = page.locator('article:target');
  for (const text of ['a<b>&.py:1', markup, '</title><b>if odd', 'kept back (unsure)'])
    expect(await row.innerText()).toContain(text);

  expect(await row.locator('pre').innerText()).toMatch(/^def odd_rows\(rows\):\n\s+rows = list\(rows\)/);
  const [author, model] = await Promise.all([0, 1].map((at) => row.locator('.pair p').nth(at).boundingBox()));
  expect(author?.y).toBe(model?.y);
  expect(await page.locator('h2').allInnerTexts()).toEqual([
    'What it would have offered',
    'What it would have kept back',
    'Scores',
  ]);
});
