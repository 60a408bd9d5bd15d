import { expect, it } from 'vitest';
import { fencedBlocks } from '../github-stand-in/index.ts';
import { Harness, SETTINGS } from './harness.ts';
import { rendered } from './rendered.ts';
import { python } from './samples.ts';

const service = new Harness();

const pick = (name: string, cited = 'pos', more = '') =>
  `def pick(rows, ${name}${more}):\n    """Take the \`${cited}\`-th of \`rows\`."""\n    return rows[${name}]\n`;
const CITING = '"""Reports are built on `paid_orders`."""\n';

it('repairs a comment in the diff by suggestion, and never says the same twice', async () => {
  const pull = await service.github.createRepository({ 'a.py': pick('pos') }).openPull({ 'a.py': pick('index') });
  await service.outcomes();
  expect(pull.reviewComments.map(({ line, body }) => [line, fencedBlocks(body, 'suggestion').join().trim()])).toEqual([
    [2, '"""Take the `index`-th of `rows`."""'],
  ]);

  await pull.push({ 'a.py': `import os\n\n\n${pick('index')}` });
  await service.outcomes();
  expect(pull.reviews).toHaveLength(1);

  await pull.push({ 'a.py': pick('index').replace('(rows', '(table').replace(' rows[', ' table[') });
  await service.outcomes();
  expect(pull.reviews).toHaveLength(2);
  // The second repair of that line takes in the first.
  expect(pull.reviewComments.map(({ hiddenAs }) => hiddenAs)).toEqual(['OUTDATED', undefined]);

  await pull.push({ 'a.py': pick('index', 'index') });
  await service.outcomes();
  expect(pull.reviewComments.map(({ hiddenAs }) => hiddenAs)).toEqual(['OUTDATED', 'OUTDATED']);
});

it('comments on the causing line when the stale comment is outside the diff', async () => {
  const orders = (name: string) => python(name, 'Collect them.').replace(/paid_orders_|settled_orders_/g, '');
  const repository = service.github.createRepository({ 'orders.py': orders('paid_orders'), 'report.py': CITING });
  const pull = await repository.openPull({ 'orders.py': orders('settled_orders') });
  await service.outcomes();
  const [comment] = pull.reviewComments;
  expect(comment).toMatchObject({ path: 'orders.py', line: 1 });
  expect(fencedBlocks(comment?.body ?? '', 'suggestion')).toEqual([]);
  expect(fencedBlocks(comment?.body ?? '', 'diff')[0]).toContain('+"""Reports are built on `settled_orders`."""');
  expect(rendered(comment?.body ?? '').links).toEqual([`${repository.url}/blob/${pull.head}/report.py#L1`]);
});

it("points at the comment in the review's body when the cause is a deleted file", async () => {
  const repository = service.github.createRepository({ 'orders.py': python('paid_orders'), 'report.py': CITING });
  const pull = await repository.openPull({ 'orders.py': null });
  await service.outcomes();
  expect(pull.reviewComments).toEqual([]);
  expect(rendered(pull.reviews[0]?.body ?? '').links).toEqual([`${repository.url}/blob/${pull.head}/report.py#L1`]);
});

it('repairs a sentence whose meaning the change made false', async () => {
  const wait = (seconds: number) => `def wait(job):\n    """Give up after 30 seconds."""\n    job.join(${seconds})\n`;
  const { pull } = await service.reviewed({ 'a.py': wait(30), [SETTINGS]: 'meaning: changes\n' }, { 'a.py': wait(45) });
  expect(pull.reviewComments.map(({ line, body }) => [line, fencedBlocks(body, 'suggestion').join().trim()])).toEqual([
    [2, '"""Give up after 45 seconds."""'],
  ]);
});
