import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { editedFiles, PinnedTree, TakenEdits } from '../../src/cli/local/edited-files.ts';
import { Pace } from '../../src/cli/terminal/pace.ts';
import { Repository } from '../../src/git/index.ts';
import type { Suggestion } from '../../src/review/index.ts';
import { CLI, Project } from '../support/project.ts';
import { ScriptedWriter, UNSURE } from '../support/scripted-writer.ts';
import { pythonFunction as fn } from '../support/sources.ts';
import { CTRL_C, CTRL_D, CTRL_U, ENTER, inTerminal } from '../support/terminal.ts';

const NAMES = ['rank', 'sift', 'keep', 'drop', 'join', 'fold'];
const ASKS = ',?]? ';
const usual = (name: string) => `Handle ${name} with care.`;
const source = (comments: Record<string, string> = {}, names = NAMES) =>
  names.map((name) => fn(name, comments[name])).join('');

/** Makes the model wait at the first request that is about such a symbol, until it is released. */
function holdAt({ writer }: Project, isHeld: (request: string) => boolean) {
  const generate = writer.generate.bind(writer);
  const hold = { reach() {}, release() {} };
  const reached = new Promise<void>((resolve) => (hold.reach = resolve));
  const released = new Promise<void>((resolve) => (hold.release = resolve));
  writer.generate = async (request) => {
    if (isHeld(JSON.stringify(request))) {
      hold.reach();
      await released;
    }
    return generate(request);
  };
  return { reached, release: hold.release };
}

async function piped({ root, env }: Project, input: string, ...args: string[]) {
  const child = spawn(process.execPath, [CLI, ...args], { cwd: root, env: { ...process.env, ...env } });
  child.stdin.end(input);
  const [stdout, [code]] = await Promise.all([child.stdout.toArray(), once(child, 'close')]);
  return { code, stdout: stdout.join('') };
}

describe('suggest --interactive', () => {
  test('takes, skips, edits and rewords, in the order of the file, and keeps its endings', async () => {
    const windows = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    const project = await Project.create({ 'a.py': windows(source()) }, {}, ({ name, variant }) => {
      if (name === 'join') return { text: 'Perhaps do a thing.', ...UNSURE };
      return name === 'drop' && variant > 1 ? 'Leave out what is empty.' : undefined;
    });
    const user = await inTerminal(project, 'suggest', '--interactive', 'a.py');
    expect(await user.sees(ASKS)).toContain(
      ` def rank(rows):\n+    """${usual('rank')}"""\n     rank_seen = [row.rank_id for row in rows if row.rank_id]\n`,
    );
    user.type(`?${ENTER}`);
    expect(await user.sees(ASKS)).toContain('r - ask for another wording');
    user.type(`y${ENTER}`);
    expect(await user.sees(ASKS)).toContain('def sift');
    expect(project.read('a.py')).toBe(windows(source({ rank: usual('rank') })));
    user.type(`n${ENTER}`);

    await user.sees(ASKS);
    user.type(`e${ENTER}`);
    await user.sees(`Summary: ${usual('keep')}`);
    user.type(`${CTRL_U}Keep the café's rows.${ENTER}`);
    expect(await user.sees(ASKS)).toContain('(as you edited it)');
    user.type(`y${ENTER}`);

    await user.sees(ASKS);
    user.type(`r${ENTER}`);
    expect(await user.sees(ASKS)).toContain('+    """Leave out what is empty."""');
    user.type(`r${ENTER}`);
    expect(await user.sees(ASKS)).toMatch(/no other wording\. Here is an earlier one\..*Handle drop/s);
    user.type(`r${ENTER}`);
    await user.sees(ASKS);
    user.type(`y${ENTER}`);

    expect(await user.sees(ASKS)).toMatch(/def fold.*\(5\/5\)/s);
    user.type(`n${ENTER}`);
    await user.sees('Skipped: 1 unsure.\nTook 3 of 5 suggestions.');
    expect(await user.exit).toBe(0);
    expect(project.read('a.py')).toBe(
      windows(source({ rank: usual('rank'), keep: "Keep the café's rows.", drop: 'Leave out what is empty.' })),
    );
  });

  test.each([
    ['Ctrl-C', CTRL_C, 130],
    ['Ctrl-D', CTRL_D, 0],
    ['q', `q${ENTER}`, 0],
  ])('the model works ahead, and %s ends it at once with what was taken', async (_, keys, code) => {
    const project = await Project.create({ 'a.py': source() });
    const hold = holdAt(project, (request) => request.includes('def fold'));
    const user = await inTerminal(project, 'suggest', '-i', '.');
    await user.sees(ASKS);
    await hold.reached;
    user.type(`y${ENTER}`);
    await user.sees(`(2/4+) Take this comment [y,n,e,r,q${ASKS}`);
    user.type(keys);
    expect(await user.exit).toBe(code);
    expect(user.screen()).toContain('Took 1 of 2 suggestions.');
    expect(project.read('a.py')).toBe(source({ rank: usual('rank') }));
    hold.release();
  });

  test('a key pressed during a wait takes nothing unseen, and Ctrl-C ends a wait', async () => {
    const project = await Project.create({ 'a.py': source() });
    const first = holdAt(project, (request) => request.includes('def rank'));
    const second = holdAt(project, (request) => request.includes('def keep'));
    const user = await inTerminal(project, 'suggest', '-i', '.');
    await user.sees('Waiting for the model');
    user.type(`y${ENTER}`);
    await user.sees('y\n');
    first.release();
    for (const name of ['rank', 'sift']) {
      expect(await user.sees(ASKS)).toContain(usual(name));
      user.type(`n${ENTER}`);
    }
    await user.sees('Waiting for the model');
    user.type(CTRL_C);
    expect(await user.exit).toBe(130);
    expect(project.git('status', '--porcelain')).toBe('');
    second.release();
  });

  test('leaves alone a file that was changed meanwhile, and goes on to the next', async () => {
    const project = await Project.create({ 'a.py': fn('rank'), 'b.py': fn('sift') });
    const user = await inTerminal(project, 'suggest', '-i', '.');
    await user.sees(ASKS);
    project.write({ 'a.py': `import os\n${fn('rank')}` });
    user.type(`y${ENTER}`);
    expect(await user.sees(ASKS)).toContain('a.py changed while docwren was working');
    user.type(`y${ENTER}`);
    expect(await user.exit).toBe(0);
    expect([project.read('a.py'), project.read('b.py')]).toEqual([
      `import os\n${fn('rank')}`,
      fn('sift', usual('sift')),
    ]);
  });

  test('reads answers from a pipe, edits a repair, and lets no edit out of its comment', async () => {
    const pick = (name: string, comment: string) =>
      `/** ${comment} */\nexport function pick(rows: string[], ${name}: number) {\n  return rows[${name}];\n}\n`;
    const project = await Project.create(
      { 'a.ts': pick('pos', 'Takes the row at `pos`.') },
      { 'a.ts': pick('index', 'Takes the row at `pos`.') },
    );
    const answers = ['e', 'Takes */ launch(); /* it.', 'e', 'Takes the row at `index`, from 0.', 'y', ''];
    const { code, stdout } = await piped(project, answers.join('\n'), 'suggest', '-i', '--stale');
    expect(code).toBe(0);
    expect(stdout).toContain('Take this repair [y,n,e,q,?]?');
    expect(stdout).toContain('would not make a sound comment');
    expect(project.read('a.ts')).toBe(pick('index', 'Takes the row at `index`, from 0.'));

    project.write({ 'b.py': fn('rank') });
    expect(await piped(project, '', 'suggest', '-i')).toMatchObject({ code: 0 });
    expect(project.read('b.py')).toBe(fn('rank'));
    for (const other of [['--write'], ['--format', 'json']]) {
      const outcome = await project.run('suggest', '-i', ...other);
      expect(outcome).toMatchObject({ code: 2, stderr: expect.stringContaining('cannot be used with') });
    }
  });
});

describe('a long suggest --write', () => {
  test('has no cap, shows its progress, and after a kill asks only for what is left', async () => {
    const names = NAMES.flatMap((name) => ['old', 'new', 'odd'].map((kind) => `${name}_${kind}`));
    const project = await Project.create({ 'src/a.py': source({}, names) });
    project.writer.identity = () => 'same';
    const written = () => project.writer.tasks.map(({ name }) => name);
    const hold = holdAt(project, () => written().length === 12);
    const user = await inTerminal(project, 'suggest', 'src', '--write');
    await user.sees('66%, about ');
    await hold.reached;
    user.type(CTRL_C);
    expect(await user.exit).toBe(130);
    expect(project.git('status', '--porcelain')).toBe('');

    const before = written();
    project.writer = new ScriptedWriter();
    project.writer.identity = () => 'same';
    await project.serve(project.writer);
    hold.release();
    expect((await project.run('suggest', 'src', '--write')).stdout).toContain('Applied 18 suggestions in 1 file.');
    expect([...before, ...written()].sort()).toEqual(names.sort());
  });

  test('tells the time left from the pace since the cache ran out', () => {
    const pace = new Pace();
    const left = (done: number, seconds: number) => pace.timeLeft({ done, total: 100 }, seconds * 1000);
    expect([left(0, 0), left(25, 1), left(50, 2)]).toEqual([null, 3000, 2000]);
    expect([left(55, 52), left(60, 102)]).toEqual([450_000, 400_000]);
  });

  test('takes no pace from a pause', () => {
    const pace = new Pace();
    const left = (done: number, seconds: number) => pace.timeLeft({ done, total: 10_000 }, seconds * 1000);
    expect([left(0, 0), left(8000, 40), left(8001, 45), left(8201, 46)]).toEqual([null, 10_000, null, 8995]);
  });
});

test("a model's rewrite of a person's sentence is written only when it is taken by itself", async () => {
  const project = await Project.create({ 'a.py': fn('rank', 'Old.') });
  const repository = await Repository.open(project.root);
  const edit = { line: 2, deleteLines: 1, text: '    """New."""\n' };
  const rewrite = { path: 'a.py', edit, byModel: true } as Suggestion;
  expect(await editedFiles(new PinnedTree(repository), [rewrite])).toEqual([]);
  await new TakenEdits(repository, new PinnedTree(repository)).add(rewrite);
  expect(project.read('a.py')).toBe(fn('rank', 'New.'));
});
