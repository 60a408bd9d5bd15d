import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { areaUnderCurve, fitHead } from '../../bench/drift/meaning/fit.ts';
import type { JudgeTask } from '../../model-runner/protocol.ts';
import { readHeads } from '../../src/review/stale/meaning/rules/head.ts';
import { judge } from '../../src/review/stale/meaning/rules/judge.ts';
import { probabilityOf } from '../../src/review/verify/logistic.ts';
import { Checker } from '../support/drift.ts';
import { Project } from '../support/project.ts';

const checker = new Checker();
afterAll(() => checker.parser.close());

const setting = (value: string) => ({ '.github/docwren.yml': `meaning: ${value}\n` });

/** `«old|new»` marks what a change alters. */
const sides = (text: string) => ['$1', '$2'].map((side) => text.replace(/«(.*?)\|(.*?)»/gs, side)) as [string, string];

function changed(files: Record<string, string>) {
  const [base, change] = [0, 1].map((side) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [path, sides(text)[side] as string])),
  );
  return checker.run({ ...base, ...setting('changes') }, change);
}

describe('on a change', () => {
  test('a value that the comment repeats is repaired, wherever the comment stands', async () => {
    const files = {
      'a.py':
        'def wait(job):\n    """Wait for the job.\n\n    Gives up after 30\n    seconds.\n    """\n    job.join(«30|45»)\n',
      'b.go':
        'package b\n\nvar limits = Limits{\n\tWait: «30|45» * time.Second, // Give up after 30 seconds\n\tSize: 30,\n}\n',
      'C.java':
        'class C {\r\n  /** Waits 30 seconds for a reply. */\r\n  static final int WAIT = «30|45»_000;\r\n}\r\n',
      'd.rs':
        "/// Waits for the job.\n/// Gives up after 30 seconds.\npub fn wait<'a>(job: &'a Job) {\n    job.join(«30|45»);\n}\n",
      'e.js': 'export function wait(job) {\n  // Give up after 30 seconds.\n  job.join(«30|45»000);\n}\n',
    };
    const { suggestions, repaired } = await changed(files);
    expect(repaired).toEqual(
      Object.fromEntries(Object.entries(files).map(([path, text]) => [path, sides(text)[1].replace('30', '45')])),
    );
    expect(suggestions.find(({ path }) => path === 'a.py')).toMatchObject({
      symbol: 'wait',
      detail: 'It says `30`, but the code now has `45`.',
      drift: { kind: 'meaning-changed', location: { line: 4, column: 20, length: 2 }, cause: { line: 7 } },
    });
  });

  test('where the words are not sure, it points at them', async () => {
    const { suggestions } = await changed({
      'a.py':
        'def find(key):\n    """Return the row, or None if there is none."""\n    if key in ROWS:\n        return ROWS[key]\n    «return None|raise KeyError(key)»\n',
    });
    expect(suggestions).toMatchObject([{ detail: 'It says `None`, but the code now throws.', edit: null }]);
  });

  test('what is still true, was just written, or is reported by structure is left alone', async () => {
    const wait = (doc: string, body: string) => `def wait(job):\n    """${doc}"""\n    ${body}\n`;
    const { found, skipped } = await changed({
      'corrected.py': wait('Give up after «30|45» seconds.', 'job.join(«30|45»)'),
      'reworded.py': wait('«Give up after|Allow a little over» 30 seconds.', 'job.join(«30|45»)'),
      'mended.py': wait('Give up after 45 seconds.', 'job.join(«30|45»)'),
      'rescaled.py': wait('Give up after 30 seconds.', 'job.join(«30|30000»)'),
      'history.py': wait('It previously gave up after 30 seconds.', 'job.join(«30|45»)'),
      'example.py': wait('Wait.\n\n    >>> wait(Job(30))\n    ', 'job.join(«30|45»)'),
      'disabled.js': '// job.join(30);\njob.join(«30|45»);\n',
      'apart.js': '// Give up after 30 seconds.\nwait();\n\nretry(«30|45»);\n',
      'ignored.js': '// Give up after 30 seconds. docwren: ignore\njob.join(«30|45»);\n',
      'default.py':
        'def wait(limit=«30|45»):\n    """Wait.\n\n    :param limit: Defaults to 30.\n    """\n    sleep(limit)\n',
    });
    expect(found).toEqual(['default-changed limit 30']);
    expect(skipped).toMatchObject([{ path: 'ignored.js', reason: 'ignored' }]);
  });
});

describe('a clash', () => {
  const { change, alone } = readHeads();
  const lenient = { version: 1 as const, change: { ...change, threshold: 0 }, alone: { ...alone, threshold: 0 } };
  const task = (sentence: string, marked: string): JudgeTask => {
    const [oldCode, code] = sides(marked);
    return {
      language: 'python',
      oldCode: oldCode === code ? null : oldCode,
      code,
      sentence,
      part: 'description',
      parameter: null,
    };
  };

  test.each([
    ['The wait in seconds.', 'return wait.«toSeconds|toMillis»()', 'seconds', null],
    ['Rows in ascending order.', 'sort(rows, «asc|desc»)', 'ascending', null],
    ['The count must be positive.', 'if count «<=|<» 0: fail()', 'positive', null],
    ['Skip it if it is not paid.', 'if «not |»row.paid: skip()', 'if it is not paid', null],
    ['Raises if it is missing.', 'if missing: «raise Gone()|return []»', 'Raises', null],
    ['Reads "a.cfg" by default.', 'read("«a.cfg|b.toml»")', 'a.cfg', 'b.toml'],
    ['Reads "a.cfg" by default.', 'read("«a.cfg|*/b»")', 'a.cfg', null],
    ['Mode "a" appends.', 'open(mode="«a|r»")', 'a', null],
    ['Under 10% it is grey.', 'if share < «0.1|0.15»:', '10', '15'],
    ['Waits 2 seconds.', 'sleep(«2000|1500»)', '2', null],
    ['Waits 2 seconds.', 'sleep(«2|1»)', '2', null],
    ['Answers 404 Not Found.', 'reply(«404|410»)', '404', null],
    ['Holds 4096 rows, or 64 pages.', 'size = «4096|8192»', '4096', null],
    ['Raises a TypeError.', 'raise «TypeError|OSError»()', 'TypeError', null],
    ['Returns the smallest.', 'return max(rows)', 'smallest', null],
    ['Waits 3 seconds.', 'sleep(5)', '3', null],
  ])('%s against %s', (sentence, code, words, replacement) => {
    const [found] = judge({ tasks: [task(sentence, code)] }, lenient);
    expect([sentence.slice(found?.start, found?.end), found?.replacement]).toEqual([words, replacement]);
  });

  test.each([
    ['The count must be positive.', 'if «count <= 0|not count > 0»: fail()'],
    ['Skip it if it is not paid.', 'if «not row.paid|row.is_unpaid»: skip()'],
    ['If true, wrap.', 'draw(wrap=«True|False»)'],
    ['Reads UTF-8, as in RFC 8 [8]_.', 'read(«8|16»)'],
    ['2.', 'version = «2|3»'],
    ['Any ERC20 token.', '«ERC20|IERC20» token'],
    ['Never raises.', '«raise Gone()|return None»'],
  ])('%s is no clash with %s', (sentence, code) => {
    expect(judge({ tasks: [task(sentence, code)] }, lenient)).toEqual([null]);
  });

  test('is the same among other sentences and code as alone', () => {
    const tasks = [
      task('Waits 3 seconds.', 'sleep(«3|5»)'),
      task('Waits 4 seconds.', 'sleep(«4|5»)'),
      task('Waits 3 seconds.', 'sleep(5)'),
      task('Gives up after 3 seconds.', 'sleep(«3|5»)'),
    ];
    const together = judge({ tasks }, lenient);
    expect(together.map((found) => found?.replacement)).toEqual(['5', '5', null, '5']);
    expect(together).toEqual(tasks.flatMap((one) => judge({ tasks: [one] }, lenient)));
  });

  test('lies within its sentence and its code, whatever they hold', () => {
    const words = [
      '30',
      '45',
      '"a.b"',
      '"',
      "'",
      '\n',
      'min',
      'max',
      'not',
      'if',
      '>',
      'return None',
      'raise',
      'é',
      '0x',
      '-',
    ];
    const text = fc.array(fc.constantFrom(...words), { maxLength: 8 }).map((parts) => parts.join(' '));
    let clashes = 0;
    fc.assert(
      fc.property(text, fc.option(text), text, (sentence, oldCode, code) => {
        const [found] = judge({ tasks: [{ ...task(sentence, ''), oldCode, code }] }, lenient);
        if (!found) return;
        clashes++;
        expect(found.start < found.end && found.end <= sentence.length).toBe(true);
        expect(found.line).toBeLessThan(code.split('\n').length);
      }),
      { seed: 1, numRuns: 1000 },
    );
    expect(clashes).toBeGreaterThan(10);
  });
});

test('the fit finds the rates that its examples show', () => {
  const examples = Array.from({ length: 400 }, (_, at) => ({
    signs: { odd: at % 2 },
    isStale: (at % 2 === 1) !== at % 20 < 2,
  }));
  const head = fitHead(examples);
  expect([0, 1].map((odd) => probabilityOf({ odd }, head).toFixed(1))).toEqual(['0.1', '0.9']);
  expect(areaUnderCurve(examples.map(({ signs, isStale }) => ({ score: signs.odd, isStale })))).toBe(0.9);
});

describe('the commands', () => {
  const [OLD, NEW] = sides('def wait(job):\n    """Give up after 30 seconds."""\n    job.join(«30|45»)\n');

  test('judge in a child process where the setting asks, and never with --structure-only', async () => {
    const project = await Project.create({ 'a.py': OLD, ...setting('changes') }, { 'a.py': NEW });
    delete project.env.DOCWREN_RUNNER_URL;
    expect(await project.run('check')).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('a.py:2 wait (meaning-changed)'),
    });
    expect((await project.run('check', '--structure-only')).code).toBe(0);
    await project.run('suggest', '--stale', '--write');
    expect(project.read('a.py')).toBe(NEW.replace('30', '45'));
  });

  test('say what to do about a runner that is too old, unless nothing is asked of it', async () => {
    const project = await Project.create({ 'a.py': OLD, ...setting('changes') }, { 'a.py': NEW });
    const { writer } = project;
    expect((await project.suggest()).suggestions).toMatchObject([{ drift: { kind: 'meaning-changed' } }]);
    await project.serve({ embed: writer.embed, write: writer.write, close: writer.close });
    const { code, stderr } = await project.run('check');
    expect([code, stderr]).toEqual([
      2,
      expect.stringMatching(/too old to judge.*Upgrade docwren there, or set `meaning: off`/s),
    ]);
    project.write(setting('off'));
    expect((await project.run('check')).code).toBe(0);
  });
});
