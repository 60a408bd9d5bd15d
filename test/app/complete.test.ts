import { expect, it } from 'vitest';
import { fencedBlocks } from '../github-stand-in/index.ts';
import { Harness, SETTINGS } from './harness.ts';

const service = new Harness();

const pick = (entries = '') =>
  `/**\n * Takes an entry.\n${entries} */\nexport function pick(rows) {\n  log(rows);\n}\n`;

it("suggests a comment's missing entry once, and counts it as taken", async () => {
  const { pull } = await service.reviewed({ [SETTINGS]: 'sections: [parameters]\n' }, { 'a.js': pick() });
  const entry = ' * @param rows - Something worth knowing.\n';
  const [comment] = pull.reviewComments;
  expect(comment?.body).toContain('The documentation of `pick` is incomplete. Describes `rows`.');
  expect(fencedBlocks(comment?.body ?? '', 'suggestion').join()).toContain(entry.trimEnd());

  await pull.push({ 'a.js': `import 'log';\n\n${pick()}` });
  await service.outcomes();
  expect(pull.reviews).toHaveLength(1);

  await pull.push({ 'a.js': pick(entry) });
  await pull.merge(new Date());
  await service.outcomes();
  const where = `repository_id = ${pull.repository.id}`;
  expect(await service.sql(`SELECT fate FROM docwren.receptions WHERE ${where}`)).toEqual([{ fate: 'taken' }]);
});

it('offers a new dbt column the description that it has upstream', async () => {
  const schema =
    'models:\n  - name: a\n    description: One row a sale.\n    columns:\n      - name: total\n        description: In cents.\n  - name: b\n    description: The same.\n';
  const { pull } = await service.reviewed(
    {
      'dbt_project.yml': 'name: shop\n',
      'models/schema.yml': schema,
      'models/a.sql': 'select id, total from sales\n',
      'models/b.sql': "select id from {{ ref('a') }}\n",
    },
    { 'models/b.sql': "select id, total as cents from {{ ref('a') }}\n" },
  );
  const said = [...pull.reviewComments, ...pull.reviews].flatMap(({ body }) => fencedBlocks(body, 'diff'));
  expect(said.join()).toContain('+    columns:\n+      - name: cents\n+        description: In cents.');
});
