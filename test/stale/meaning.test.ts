import { afterAll, describe, expect, test } from 'vitest';
import { Checker } from '../support/drift.ts';

const checker = new Checker();
afterAll(() => checker.parser.close());

/** `«old|new»` marks what a change alters. */
const sides = (text: string) => ['$1', '$2'].map((side) => text.replace(/«(.*?)\|(.*?)»/gs, side)) as [string, string];

function changed(files: Record<string, string>, meaning = 'facts') {
  const [base, change] = [0, 1].map((side) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [path, sides(text)[side] as string])),
  );
  return checker.run({ ...base, '.github/docwren.yml': `meaning: ${meaning}\n` }, change);
}

async function detailsOf(files: Record<string, string>) {
  const { suggestions } = await changed(files);
  return Object.fromEntries(suggestions.map(({ path, detail, edit }) => [path, `${detail}${edit ? ' (edit)' : ''}`]));
}

const wait = (doc: string, body: string) => `def wait(job):\n    """${doc}"""\n    ${body}\n`;

describe('a value that the change replaced', () => {
  test('is repaired in the comment of a function, a constant or a field', async () => {
    const files = {
      'a.py': wait('Wait for the job.\n\n    Gives up after 30\n    seconds.\n    ', 'job.join(«30|45»)'),
      'b.go': 'package b\n\nconst wait = «30|45» * time.Second // Give up after 30 seconds\n',
      'C.java':
        'class C {\r\n  /** Waits 30 seconds for a reply. */\r\n  static final int WAIT = «30|45»_000;\r\n}\r\n',
      'd.rs':
        "/// Waits for the job.\n/// Gives up after 30 seconds.\npub fn wait<'a>(job: &'a Job) {\n    job.join(«30|45»);\n}\n",
      'e.js': '/** Give up after 30 seconds. */\nexport function wait(job) {\n\tjob.join(«30|45»000);\n}\n',
    };
    const { suggestions, repaired } = await changed(files);
    expect(repaired).toEqual(
      Object.fromEntries(Object.entries(files).map(([path, text]) => [path, sides(text)[1].replace('30', '45')])),
    );
    expect(suggestions.find(({ path }) => path === 'a.py')).toMatchObject({
      symbol: 'wait',
      detail: 'It says `30`, but the code now has `45`.',
      drift: {
        kind: 'meaning-changed',
        fragment: 'Gives up after 30 seconds.',
        location: { line: 4, column: 20, length: 2 },
        cause: { line: 7 },
      },
    });
    expect((await changed(files, 'off')).found).toEqual([]);
  });

  test('gets an edit only where the sentence still reads', async () => {
    expect(
      await detailsOf({
        'share.py': wait('Under 10% it is grey.', 'return job.share < «0.1|0.15»'),
        'default.py': wait('Reads "a.cfg" by default.', 'job.read("«a.cfg|b.toml»")'),
        'closing.py': wait('Reads "a.cfg" by default.', 'job.read("«a.cfg|*/b»")'),
        'fraction.py': wait('Waits 2 seconds.', 'sleep(«2000|1500»)'),
        'plural.py': wait('Waits 2 seconds.', 'sleep(«2|1»)'),
        'named.py': wait('Answers 404 Not Found.', 'reply(«404|410»)'),
        'word.py': wait('Tries three times.', 'job.retry(«3|5»)'),
      }),
    ).toEqual({
      'share.py': 'It says `10`, but the code now has `0.15`. (edit)',
      'default.py': 'It says `a.cfg`, but the code now has `"b.toml"`. (edit)',
      'closing.py': 'It says `a.cfg`, but the code now has `"*/b"`.',
      'fraction.py': 'It says `2`, but the code now has `1500`.',
      'plural.py': 'It says `2`, but the code now has `1`.',
      'named.py': 'It says `404`, but the code now has `410`.',
      'word.py': 'It says `three`, but the code now has `5`.',
    });
  });

  test('is left alone where it is still true, was just written, or is reported by structure', async () => {
    const { found, skipped } = await changed({
      'corrected.py': wait('Give up after «30|45» seconds.', 'job.join(«30|45»)'),
      'reworded.py': wait('«Give up after|Allow a little over» 30 seconds.', 'job.join(«30|45»)'),
      'mended.py': wait('Give up after 45 seconds.', 'job.join(«30|45»)'),
      'rescaled.py': wait('Give up after 30 seconds.', 'job.join(«30|30000»)'),
      'named.py': wait('Give up after 30 seconds.', 'job.join(«30|LIMIT»)'),
      'history.py': wait('It previously gave up after 30 seconds.', 'job.join(«30|45»)'),
      'example.py': wait('Wait.\n\n    >>> wait(Job(30))\n    ', 'job.join(«30|45»)'),
      'reference.py': wait('Reads UTF-8, as in RFC 8 [8]_.', 'job.read(«8|16»)'),
      'disabled.js': '// const limit = 30;\nconst limit = «30|45»;\n',
      'ignored.js': '// Give up after 30 seconds. docwren: ignore\nconst limit = «30|45»;\n',
      'default.py':
        'def wait(limit=«30|45»):\n    """Wait.\n\n    :param limit: Defaults to 30.\n    """\n    sleep(limit)\n',
    });
    expect(found).toEqual(['default-changed limit 30']);
    expect(skipped).toMatchObject([{ path: 'ignored.js', reason: 'ignored' }]);
  });
});

describe('the way that a function ends', () => {
  test('is held against what the comment promises', async () => {
    expect(
      await detailsOf({
        'panic.rs':
          '/// Panics if the graph has a cycle.\npub fn order(g: &Graph) -> «Vec<u32>|Result<Vec<u32>, Cycle>» {\n    «g.sort().unwrap()|g.sort()»\n}\n',
        'raise.py': wait(
          'Raises if it is lost.',
          'if job.lost:\n        «raise Lost()|return []»\n    return job.rows',
        ),
        'Check.sol':
          'contract C {\n  /// Reverts if `to` is zero.\n  function pay(address to) public {\n    «require(to != address(0));|»\n    owed[to] += 1;\n  }\n}\n',
        'none.py': wait(
          'Return its row, or None.',
          'if job.done:\n        return job.row\n    «return None|raise Busy()»',
        ),
        'Null.java':
          'class N {\n  /** @return the name, or null if unset */\n  String name() {\n    if (unset) return «null|""»;\n    return name;\n  }\n}\n',
        'kind.go':
          'package a\n\n// Stop returns true if it was running.\nfunc Stop() «bool|error» {\n\treturn «halt()|quit()»\n}\n',
        'error.rs':
          '/// Returns `Err(Error::Exhausted)` if it is full.\npub fn put(q: &Q) -> Result<(), Error> {\n    if q.full {\n        return Err(Error::«Exhausted|Full»);\n    }\n    Ok(())\n}\n',
        'typed.rs':
          '/// Returns `Err(Error::Exhausted)` if it is full.\npub fn put(q: &Q) -> Result<()«|, Full»> {\n    if q.full {\n        return Err(«Error::Exhausted|Full»);\n    }\n    Ok(())\n}\n',
        'never.js':
          '/** Gives the name. Never returns null. */\nexport function name(user) {\n  «|if (!user) return null;»\n  return user.name;\n}\n',
        'always.php':
          '<?php\n/** Always returns true. */\nfunction allowed($user) {\n    «|if ($user->banned) { return false; }»\n    return true;\n}\n',
      }),
    ).toEqual({
      'panic.rs': 'It says `Panics`, but the code now returns `Result<Vec<u32>, Cycle>` instead.',
      'raise.py': 'It says `Raises`, but the code now has `return []` instead.',
      'Check.sol': 'It says `Reverts`, but the code no longer checks `require(to != address(0))`.',
      'none.py': 'It says `None`, but the code now has `raise Busy()` instead.',
      'Null.java': 'It says `null`, but the code now has `return ""` instead.',
      'kind.go': 'It says `true`, but the code now returns `error`.',
      'error.rs': 'It says `Exhausted`, but the code now fails with `Error::Full`.',
      'typed.rs': 'It says `Exhausted`, but the code now returns `Result<(), Full>`.',
      'never.js': 'It says `Never returns null`, but the code now has `return null`.',
      'always.php': 'It says `Always returns true`, but the code now has `return false`.',
    });
  });

  test('is not doubted where a callee may keep the promise, or where none was made', async () => {
    const guarded = (doc: string, last: string) => wait(doc, `«if not job:\n        raise Lost()\n    |»${last}`);
    expect(
      await detailsOf({
        'helper.py': wait('Raises if job is lost.', '«if job.lost:\n        raise Lost()|ensure(job)»\n    return 2'),
        'passed.py': guarded('Raises if job is empty.', 'return run(job)'),
        'clause.py': guarded('Logs it if the job raises.', 'return job.rows'),
        'denied.py': wait('Never raises.', 'if job.lost:\n        «raise Lost()|return None»\n    return job.rows'),
        'lookup.py': wait(
          'Return its row, or None.',
          '«if job.lost:\n        return None\n    |»return «job.row|ROWS.get(job)»',
        ),
        'own.go':
          'package a\n\n// Names returns a list of names.\nfunc Names() «[]string|NameList» {\n\treturn names\n}\n',
        'unless.js':
          '/** For a known user it never returns null. */\nexport function name(user) {\n  «|if (!user) return null;»\n  return user.name;\n}\n',
      }),
    ).toEqual({});
  });
});
