import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { patchAnswer, proposalBody } from '../../src/github/index.ts';
import type { Suggestion } from '../../src/review/index.ts';
import { fencedBlocks, type PullRequest, Refusal } from '../github-stand-in/index.ts';
import { temporaryFolder, writeFiles } from '../support/files.ts';
import { ScriptedJudge, source, TRUE } from '../support/scripted-judge.ts';
import { Harness, SETTINGS } from './harness.ts';
import { rendered } from './rendered.ts';
import { functions, python } from './samples.ts';

const service = new Harness();
service.writer.identity = () => 'scripted';

function grant(contents: 'read' | 'write'): void {
  service.github.app.permissions = { ...service.github.app.permissions, contents };
}
beforeEach(() => grant('write'));

async function say(pull: PullRequest, body: string, login = 'maintainer') {
  await pull.say(login, body);
  return service.outcomes();
}
const lastAnswer = (pull: PullRequest) => rendered(pull.answers.at(-1)?.body ?? '').text;
const proposed = (pull: PullRequest) => pull.repository.pulls.at(-1) as PullRequest;
const changed = (pull: PullRequest) => pull.files().map(({ filename }) => filename);
const documented = (name: string) => python(name, `Handle ${name} with care.`);

describe('/docwren apply', () => {
  it('opens one pull request with the words that were shown, outside the diff too, and keeps every other byte', async () => {
    const windows = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    const orders = (name: string) => python('kept', 'Collect them.').replace('def kept', `def ${name}`);
    const citing = (name: string) => `"""Reports are built on \`${name}\`."""\n`;
    const { pull } = await service.reviewed(
      { 'orders.py': orders('paid_orders'), 'report.py': citing('paid_orders') },
      { 'orders.py': orders('settled_orders'), 'win.py': windows(python('windows')) },
    );
    const { store } = pull.repository;
    const script = [{ path: 'run.py', mode: '100755', content: python('launch') }];
    await pull.push({}, [store.commitTree(store.tree(pull.head, script), [pull.head])]);
    await service.outcomes();
    const { head } = pull;
    service.script = () => 'Other words, which nobody has read.';

    service.once('pulls/create', async (_, proceed) => {
      await proceed();
      throw new Refusal(502, 'Server Error');
    });
    await pull.say('maintainer', '/docwren apply');
    expect(await service.attempts()).toMatchObject([{ err: { message: 'Server Error' } }, { outcome: 'proposed' }]);
    const own = proposed(pull);
    expect([own.number, own.options.base, lastAnswer(pull)]).toEqual([
      2,
      'topic-1',
      expect.stringMatching(/^#2 holds 3/),
    ]);
    expect([store.resolve('topic-1'), store.resolve(`${own.head}^`)]).toEqual([head, head]);
    expect(Object.fromEntries(changed(own).map((path) => [path, own.read(path)]))).toEqual({
      'report.py': citing('settled_orders'),
      'run.py': documented('launch'),
      'win.py': windows(documented('windows')),
    });
    expect(store.git(['ls-tree', own.head, 'run.py'])).toMatch(/^100755/);
    expect(own.options.body).toMatch(/as asked in #1.*A model wrote.*`launch` has no doc comment/s);

    await say(pull, '/docwren apply');
    expect([pull.repository.pulls.length, lastAnswer(pull)]).toEqual([2, expect.stringMatching(/^#2 /)]);
  });

  it('leaves out what was dismissed, written by hand, or never shown', async () => {
    const names = ['resolved', 'rejected', 'ignored', 'written', 'heckled', 'zealous'];
    const change = Object.fromEntries(names.map((name) => [`${name}.py`, python(name)]));
    const { pull } = await service.reviewed({ [SETTINGS]: 'maxSuggestions: 6\n' }, change);
    const on = (name: string) => pull.reviewComments.find(({ path }) => path === `${name}.py`)?.id ?? 0;
    pull.resolved.add(on('resolved'));
    pull.thumbsDown.set(on('rejected'), ['maintainer']).set(on('heckled'), ['stranger']);
    await pull.remark('maintainer', '/docwren ignore', on('ignored'));
    await pull.remark('stranger', '/docwren ignore', on('heckled'));
    await pull.push({ 'written.py': python('written', 'Keep the good ones.') });
    await service.outcomes();
    await say(pull, '/docwren apply');
    expect(changed(proposed(pull))).toEqual(['heckled.py', 'zealous.py']);

    const capped = await service.reviewed({ [SETTINGS]: 'maxSuggestions: 1\n' }, change);
    await say(capped.pull, '/docwren apply');
    expect(changed(proposed(capped.pull))).toEqual(capped.pull.reviewComments.map(({ path }) => path));
  });

  it("takes the parser's repair of a sentence, and leaves a model's rewrite to be taken alone", async () => {
    const judge = new ScriptedJudge(TRUE);
    const spies = (['score', 'generate'] as const).map((call) =>
      vi.spyOn(service.writer, call).mockImplementation(judge[call].bind(judge) as never),
    );
    onTestFinished(() => {
      for (const spy of spies) spy.mockRestore();
    });
    const wait = (code: number, said = 30) =>
      `def wait(job):\n    """Give up after ${said} seconds."""\n    job.join(${code})\n`;
    const { pull } = await service.reviewed(
      { 'a.js': source('oldest'), 'b.py': wait(30), [SETTINGS]: 'meaning: changes\n' },
      { 'a.js': source('newest'), 'b.py': wait(45) },
    );
    expect(pull.reviewComments.find(({ path }) => path === 'a.js')?.body).toContain('The newest row');
    await say(pull, '/docwren apply');
    const own = proposed(pull);
    expect([changed(own), own.read('b.py')]).toEqual([['b.py'], wait(45, 45)]);
    expect(own.options.body).toMatch(/one at a time.*`list` in `a\.js`/);
  });

  it('starts again for a head that a push brought meanwhile', async () => {
    const { pull } = await service.reviewed({}, { 'a.py': python('first') }, { draft: true });
    service.script = () => {
      service.script = undefined;
      pull.commit({ 'b.py': python('second') });
      return undefined;
    };
    expect(await say(pull, '/docwren apply')).toEqual(['superseded', 'proposed']);
    expect(changed(proposed(pull))).toEqual(['a.py', 'b.py']);
  });

  const NOT_PERMITTED = 'GitHub Actions is not permitted to create or approve pull requests.';
  it.each([
    ['on a fork', () => {}, /against a fork/],
    ['without contents: write', () => grant('read'), /not accessible.*contents: write/],
    [
      'where it may not open pull requests',
      () => service.once('pulls/create', () => Promise.reject(new Refusal(403, NOT_PERMITTED))),
      /not permitted to create/,
    ],
  ])('replies with the patch and the command %s, and leaves no branch', async (where, arrange, reason) => {
    const change = { 'a.py': python('first'), 'b.py': python('second') };
    const { pull } = await service.reviewed({}, change, { fork: where === 'on a fork', draft: true });
    const branches = pull.repository.store.branches();
    arrange();
    expect(await say(pull, '/docwren apply')).toEqual(['answered']);
    expect(lastAnswer(pull)).toMatch(reason);
    expect(lastAnswer(pull)).toContain('docwren suggest --base origin/main --write');
    expect([pull.repository.store.branches(), pull.repository.pulls.length]).toEqual([branches, 1]);

    const cwd = temporaryFolder();
    writeFiles(cwd, change);
    execFileSync('git', ['apply'], { cwd, input: fencedBlocks(pull.answers[0]?.body ?? '', 'diff')[0] });
    const patched = Object.keys(change).map((path) => readFileSync(join(cwd, path), 'utf8'));
    expect(patched).toEqual(['first', 'second'].map(documented));
  });

  it('needs write access, even of the author, and says when there is nothing to apply', async () => {
    const { pull } = await service.reviewed({}, { 'a.py': documented('first') }, { author: 'newcomer' });
    for (const command of ['/docwren apply', '/docwren document .']) {
      expect(await say(pull, command, 'newcomer')).toEqual(['not-permitted']);
    }
    await say(pull, '/docwren apply');
    expect([lastAnswer(pull), pull.repository.pulls.length]).toEqual([
      expect.stringContaining('No open suggestion'),
      1,
    ]);
  });
});

describe('/docwren document', () => {
  it("documents a folder of the default branch, past a review's cap, and nothing of the fork where it was asked", async () => {
    const base = {
      [SETTINGS]: 'maxSuggestions: 1\n',
      "@my shop's/a.py": functions('first', 'second'),
      "@my shop's/deep/b.py": python('third'),
      "@my shop's2/c.py": python('aside'),
    };
    const { pull } = await service.reviewed(
      base,
      { "@my shop's/new.py": python('foreign') },
      { fork: true, draft: true },
    );
    expect(await say(pull, "/docwren document ./@my shop's/")).toEqual(['proposed']);
    const own = proposed(pull);
    expect([own.options.base, changed(own)]).toEqual(['main', ["@my shop's/a.py", "@my shop's/deep/b.py"]]);
    expect(own.read("@my shop's/a.py")).toBe(['first', 'second'].map(documented).join('\n\n'));
    expect(rendered(own.options.title).live).toEqual([]);

    await own.merge();
    await say(pull, "/docwren document @my shop's");
    expect(lastAnswer(pull)).toContain('no comment to offer');

    grant('read');
    await say(pull, "/docwren document @my shop's2");
    expect(lastAnswer(pull)).toContain(String.raw`docwren suggest '@my shop'\''s2' --write`);
  });

  it('answers a missing or wrong path with the remedy', async () => {
    const { pull } = await service.reviewed({ 'shop/a.py': python('first') }, { 'a.txt': 'a' }, { draft: true });
    for (const path of ['', 'sho', '../shop']) await say(pull, `/docwren document ${path}`);
    expect(pull.answers.map(({ body }) => rendered(body).text)).toEqual([
      expect.stringContaining('needs a folder or a file'),
      expect.stringMatching(/has no sho\. Give the path/),
      expect.stringMatching(/has no \.\.\/shop\. Give the path/),
    ]);
  });
});

describe('the text of a bulk apply', () => {
  const edit = { line: 1, deleteLines: 0, text: '' };
  const one = (symbol: string, more = {}) =>
    ({ path: 'a.py', symbol, key: symbol, reason: 'stale', confidence: 1, edit, ...more }) as Suggestion;
  const suggestions = [one('renamed'), one('reworded', { byModel: true }), one('doubted', { edit: null })];
  const report = { version: 1 as const, suggestions, skipped: [] };

  it("leaves a model's rewrite of a person's words to be taken alone", () => {
    expect(proposalBody(report, 'https://github.test/acme/shop', 1).split('\n\n')).toEqual([
      '1 doc comment, as asked in #1. No code changes.',
      '- In `a.py`: A comment on `renamed` no longer holds.',
      expect.stringMatching(/one at a time.*: `reworded` in `a\.py`\.$/),
      expect.stringMatching(/no repair.*: `doubted` in `a\.py`\.$/),
    ]);
  });

  it('gives the command alone when the patch is too long for a comment', () => {
    const answer = patchAnswer(report, { reason: 'No.', patch: '+x\n'.repeat(30_000), command: 'docwren suggest' });
    expect(answer).toBe('No. The patch, of 1 doc comment, is too long for a comment. Run `docwren suggest`.');
  });
});
