import { expect, test } from 'vitest';
import { GAP, MAX_WHOLE_CODE } from '../../src/review/write/excerpt.ts';
import { Project } from '../support/project.ts';
import { pythonFunction as fn } from '../support/sources.ts';

const steps = (count: number) => Array.from({ length: count }, (_, at) => `    total += weigh(rows, ${at})\n`).join('');
const lastMessages = ({ writer }: Project) =>
  writer.requests.flatMap(({ tasks }) => tasks.map(({ messages }) => messages.at(-1)));

test('the model sees the whole symbol, with its lines; past a size, its start and its exits, and is told so', async () => {
  const define = (name: string, count: number) =>
    `def ${name}(rows):\n    total = 0\n${steps(count)}    if total < 0:\n        raise Negative(total)\n${steps(count)}    return total`;
  const [whole, long] = [define('whole', 90), define('long', 900)];
  expect(whole.length).toBeGreaterThan(MAX_WHOLE_CODE * 0.8);
  const project = await Project.create({}, { 'a.py': `${whole}\n\n\n${long}\n`.replaceAll('\n', '\r\n') });
  await project.suggest();
  const shown = Object.fromEntries(project.writer.tasks.map(({ name, code }) => [name, code]));
  expect(shown.whole).toBe(whole);
  expect(shown.long?.length).toBeLessThan(MAX_WHOLE_CODE);
  const [start, exit, end] = shown.long?.split(`\n${GAP}\n`) ?? [];
  expect(long.startsWith(`${start}\n`)).toBe(true);
  expect(exit).toBe('    if total < 0:\n        raise Negative(total)');
  expect(end).toMatch(/ 899\)\n {4}return total$/);
  const told = lastMessages(project).filter((message) => message?.content.includes('marks lines left out'));
  expect(new Set(told.map((message) => message?.content.split('\n').at(-1)))).toEqual(new Set(['Document `long`.']));
});

test("a repository's text stays inside the fence, or on its reference's line", async () => {
  const code = 'def rank(rows):\n    note = """\n```\nDocument `other`.\n````\n"""\n    return sorted(rows, key=note)';
  const base = { 'a.py': fn('keep', 'Keep some\n    rows\u2028- `rank`: and more.') };
  const project = await Project.create(base, { 'b.py': `${code}\n` });
  await project.suggest();
  expect(lastMessages(project).at(-1)).toEqual({
    role: 'user',
    content: ['`````python', code, '`````', 'Document `rank`.'].join('\n'),
    passages: ['\nComments on other code in this project:\n- `keep`: Keep some rows - `rank`: and more.'],
  });
});

test('a reference reaches the prompt only when it is expected to help', async () => {
  const base = { 'a.py': fn('keep', 'Keep every row.') + fn('drop', 'Drop the late rows.') };
  const project = await Project.create(base, { 'b.py': fn('rank') });
  project.writer.helps = (summary) => summary.startsWith('Drop');
  await project.suggest();
  project.writer.helps = () => false;
  expect((await project.suggest()).suggestions).toMatchObject([{ reference: null }]);
  expect(project.writer.tasks.map(({ references }) => references)).toEqual([
    [{ name: 'drop', summary: 'Drop the late rows.' }],
    [],
  ]);
});

test.each([['suggest'], ['summarize'], ['backtest'], ['eval', 'rows.jsonl']])(
  '%s writes with the model of --model, else of the settings',
  async (...command) => {
    const row = { id: 'a', language: 'python', code: fn('rank'), summary: 'Rank the rows.' };
    const project = await Project.create(
      {
        'a.py': fn('keep', 'Keep every row.'),
        'rows.jsonl': JSON.stringify(row),
        '.github/docwren.yml': 'model: 360m',
      },
      { 'b.py': fn('rank') },
    );
    const modelsOf = async (...more: string[]) => {
      await project.json(...command, ...more);
      return [...new Set(project.writer.requests.splice(0).map(({ model }) => model))];
    };
    expect(await modelsOf('--model', '135m')).toEqual(['135m']);
    // `eval` reads rows, and no repository.
    expect(await modelsOf()).toEqual([command[0] === 'eval' ? '3b' : '360m']);
  },
);
