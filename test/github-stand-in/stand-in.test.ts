import { execFile } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { promisify } from 'node:util';
import { Octokit } from '@octokit/rest';
import { Probot } from 'probot';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { GIT_ENV } from './git-store.ts';
import { GitHubStandIn, type PullRequest } from './index.ts';

const numbered = (change: Record<number, string> = {}) =>
  Array.from({ length: 40 }, (_, index) => `${change[index + 1] ?? `line ${index + 1}`}\n`).join('');
const quiet = { debug() {}, info() {}, warn() {}, error() {} };

let github: GitHubStandIn;
let pull: PullRequest;
let octokit: Octokit;
let at: { owner: string; repo: string; pull_number: number };

const client = (auth: string) => new Octokit({ auth, baseUrl: `${github.url}/api/v3`, log: quiet });

beforeAll(async () => {
  github = await GitHubStandIn.start();
  const repository = github.createRepository({ 'a.txt': numbered(), 'old.txt': 'kept\n' });
  const files = { 'a.txt': numbered({ 10: 'ten', 30: 'thirty' }), 'old.txt': null, 'new.txt': 'kept\n', 'b.txt': 'b' };
  pull = await repository.openPull(files, { fork: true });
  repository.commit('main', { 'later.txt': 'not part of the pull request\n' });
  octokit = client(github.app.issueToken([repository.id]).token);
  at = { owner: repository.owner, repo: repository.name, pull_number: pull.number };
});
afterAll(() => github.close());

describe('credentials', () => {
  it("takes the App's JWT and no other key's", async () => {
    const call = async (privateKey: string) => {
      const probot = new Probot({ appId: github.app.id, privateKey, baseUrl: `${github.url}/api/v3` });
      return (await probot.auth()).rest.apps.getAuthenticated();
    };
    const { privateKey: other } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    expect((await call(github.app.privateKey)).data?.slug).toBe(github.app.slug);
    await expect(call(other.export({ type: 'pkcs1', format: 'pem' }).toString())).rejects.toMatchObject({
      status: 401,
    });
  });

  it('holds a token to its repositories, permissions and hour', async () => {
    const { id } = pull.repository;
    const expired = github.app.issueToken([id]).token;
    github.app.grantOf(expired).expires = Date.now() - 1;
    const status = (token: string) =>
      client(token)
        .pulls.get(at)
        .catch((error) => error.status);
    expect(await status(expired)).toBe(401);
    expect(await status(github.app.issueToken([id + 1]).token)).toBe(404);
    expect(await status(github.app.issueToken([id], { contents: 'read' }).token)).toBe(403);
    expect(() => github.app.issueToken([id], { contents: 'write' })).toThrow('not granted');
  });

  it("serves git, and a fork's head as refs/pull/N/head, only for a token", async () => {
    const list = (token: string) => {
      const url = `${pull.repository.url.replace('//', `//x-access-token:${token}@`)}.git`;
      return promisify(execFile)('git', ['ls-remote', url], { env: { ...GIT_ENV, GIT_TERMINAL_PROMPT: '0' } });
    };
    const { stdout } = await list(github.app.issueToken([pull.repository.id]).token);
    expect(stdout.split('\n').filter((row) => row.startsWith(pull.head))).toEqual([`${pull.head}\trefs/pull/1/head`]);
    await expect(list('wrong')).rejects.toThrow('Authentication failed');
  });
});

it('lists the diff from the merge base, in pages', async () => {
  expect((await octokit.pulls.listFiles({ ...at, per_page: 2 })).data).toHaveLength(2);
  expect(await octokit.paginate(octokit.pulls.listFiles, { ...at, per_page: 2 })).toEqual([
    { filename: 'a.txt', status: 'modified', patch: expect.stringMatching(/^@@ -7,7 \+7,7 @@.* line 33$/s) },
    { filename: 'b.txt', status: 'added', patch: '@@ -0,0 +1 @@\n+b\n\\ No newline at end of file' },
    { filename: 'new.txt', status: 'renamed', previous_filename: 'old.txt' },
  ]);
});

describe('reviews', () => {
  const range = (start_line: number, line: number) => ({ start_line, start_side: 'RIGHT', line });
  const review = (...anchors: object[]) => {
    const comments = anchors.map((anchor) => ({ path: 'a.txt', body: '```suggestion\nnew\n```', ...anchor }));
    return octokit.pulls.createReview({ ...at, event: 'COMMENT', body: 'Review', comments });
  };

  it.each([
    [{ line: 14 }, 'line must be part of the diff'],
    [{ line: 10, side: 'right' }, 'line must be part of the diff'],
    [{ path: 'b.txt', line: 2 }, 'line must be part of the diff'],
    [{ path: 'README.md', line: 1 }, 'path is invalid'],
    [range(13, 27), 'same hunk'],
    [range(10, 10), 'must precede the end line'],
    [{ line: 10, body: 'x'.repeat(65_537) }, 'Body is too long'],
  ])('refuses a whole review for one bad comment (%#)', async (anchor, reason) => {
    await expect(review({ line: 13 }, anchor)).rejects.toThrow(reason);
    expect(pull.reviews).toEqual([]);
  });

  it('refuses what the schema rules out, and keys that it lacks', async () => {
    await expect(review({ line: '10' })).rejects.toThrow('must be integer');
    await expect(review({ line: 10, startLine: 9 })).rejects.toThrow('startLine');
    await expect(octokit.pulls.listFiles({ ...at, perPage: 5 })).rejects.toThrow('perPage');
    await expect(octokit.pulls.update({ ...at, title: 'New' })).rejects.toMatchObject({ status: 501 });
    expect(github.faults.splice(0)).toHaveLength(4);
  });

  it('lets a leftover draft block a review until it is deleted', async () => {
    const { data: draft } = await octokit.pulls.createReview(at);
    await expect(review({ line: 10 })).rejects.toThrow('one pending review');
    await octokit.pulls.deletePendingReview({ ...at, review_id: draft.id });
    expect(pull.reviews).toEqual([]);
  });

  it('takes single comments by the same rules', async () => {
    const comment = { ...at, commit_id: pull.head, path: 'a.txt', body: 'Why?' };
    await expect(octokit.pulls.createReviewComment({ ...comment, line: 20 })).rejects.toThrow('Validation Failed');
    await octokit.pulls.createReviewComment({ ...comment, line: 10 });
    expect((await octokit.pulls.listReviewComments(at)).data).toMatchObject([{ line: 10, user: github.app.bot }]);
  });

  it('applies a batch, but none that overlaps, spans a deleted line or is outdated', async () => {
    await review(range(9, 10));
    await expect(pull.applySuggestions()).rejects.toThrow('deleted lines');
    await review(range(10, 11), { line: 11 });
    await expect(pull.applySuggestions()).rejects.toThrow('Overlapping');
    await review(range(10, 11), { line: 30, body: '````suggestion\nx\n```\n````' });
    await pull.applySuggestions();
    expect(pull.read('a.txt')).toBe(numbered({ 10: 'new', 30: 'x\n```' }).replace('line 11\n', ''));
    await expect(pull.applySuggestions()).rejects.toThrow('Outdated');
    expect(github.faults).toEqual([]);
  });
});
