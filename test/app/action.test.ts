import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, it, vi } from 'vitest';
import { parse, stringify } from 'yaml';
import { type RunnerServer, serveRunner } from '../../model-runner/server.ts';
import { COMMANDS_AN_HOUR } from '../../src/jobs/pull/command.ts';
import type { Delivery, Permissions } from '../github-stand-in/app.ts';
import { fencedBlocks, GitHubStandIn, RATE_LIMITS, Refusal, user } from '../github-stand-in/index.ts';
import type { HostedRepository } from '../github-stand-in/repository.ts';
import { temporaryFolder, writeFiles } from '../support/files.ts';
import { ScriptedWriter } from '../support/scripted-writer.ts';
import { anchors } from './harness.ts';
import { program, run } from './programs.ts';
import { python } from './samples.ts';

const action = parse(readFileSync('action.yml', 'utf8'));
const WRITE: Permissions = { metadata: 'read', contents: 'read', pull_requests: 'write' };
const READ: Permissions = { ...WRITE, pull_requests: 'read' };

const writer = new ScriptedWriter();
writer.identity = () => 'scripted';
let github: GitHubStandIn;
let runner: RunnerServer;
let actionlint: string;

beforeAll(async () => {
  [github, runner] = await Promise.all([GitHubStandIn.start(), serveRunner(writer)]);
  // So that it may issue a workflow's token that writes.
  github.app.permissions = { ...github.app.permissions, contents: 'write' };
  actionlint = await program({ names: ['actionlint'], conda: 'actionlint' });
});
afterEach(() => expect(github.faults).toEqual([]));
afterAll(() => Promise.all([github.close(), runner.close()]));

/** Runs the step of action.yml that does the work, for the latest event, as a workflow's runner would. */
async function runStep({ temp = temporaryFolder(), permissions = WRITE, event = '' } = {}) {
  const { event: name, payload } = github.app.deliveries.at(-1) as Delivery;
  const repository = github.repositories.at(-1) as HostedRepository;
  const { token } = github.app.issueToken([repository.id], permissions, user('github-actions[bot]'));
  const values: Record<string, string> = {
    'github.token': token,
    'runner.temp': temp,
    'inputs.runner-url': runner.url,
    'inputs.runner-token': '',
  };
  const step = action.runs.steps.find(({ id }: { id: string }) => id === 'docwren');
  const filled = JSON.stringify(step.env).replace(/\$\{\{ (\S+) \}\}/g, (_, key) => values[key] as string);
  const sent = event === 'schedule' ? {} : { ...payload, installation: undefined };
  writeFiles(temp, { event: JSON.stringify(sent), summary: '', output: '' });
  const env = {
    PATH: process.env.PATH,
    GITHUB_API_URL: `${github.url}/api/v3`,
    GITHUB_REPOSITORY: repository.toJSON().full_name,
    GITHUB_EVENT_NAME: event || name,
    GITHUB_EVENT_PATH: join(temp, 'event'),
    GITHUB_STEP_SUMMARY: join(temp, 'summary'),
    GITHUB_OUTPUT: join(temp, 'output'),
    DOCWREN_RETRY_SECONDS: '1',
    ...JSON.parse(filled),
  };
  const { stdout } = await run('bash', ['-ec', step.run], { env });
  const read = (file: string) => readFileSync(join(temp, file), 'utf8');
  const outputs = Object.fromEntries([...read('output').matchAll(/^(\w+)=(.*)$/gm)].map(([, ...pair]) => pair));
  return { stdout, summary: read('summary'), ...outputs };
}

it('reviews once, from the cached memory, through a rate limit and a 502 after the post', async () => {
  const temp = temporaryFolder();
  const repository = github.createRepository();
  const known = 'Collect the orders that were paid for.';
  await repository.push('main', { 'old.py': python('paid_orders', known) });
  expect(await runStep({ temp })).toMatchObject({ outcome: 'indexed', memory: expect.stringMatching(/^\w{16}$/) });
  expect(writer.embedded.splice(0)).toContain(known);
  rmSync(join(temp, 'docwren', 'clones'), { recursive: true });

  const pull = await repository.openPull({ 'new.py': python('open_orders') });
  const refusals = [RATE_LIMITS.secondary(1), new Refusal(502, 'Bad Gateway')];
  github.interceptors.set('pulls/create-review', async (_, proceed) => {
    if (refusals.length === 1) await proceed();
    throw refusals.shift();
  });
  expect(await runStep({ temp })).toMatchObject({ outcome: 'already-reviewed', summary: '' });
  github.interceptors.clear();
  expect(writer.embedded).not.toContain(known);
  // Three attempts, and the model wrote once.
  expect(writer.tasks).toHaveLength(1);
  expect(pull.reviewComments).toMatchObject([{ body: expect.stringContaining('paid_orders') }]);

  await pull.push({ 'more.py': python('late_orders') });
  expect(await runStep({ event: 'pull_request_target' })).toMatchObject({ outcome: 'posted' });
  expect(anchors(pull)).toEqual(['more.py:1', 'new.py:1']);
});

it("shows a fork's suggestions in the job summary, and posts them when a maintainer asks", async () => {
  const pull = await github.createRepository().openPull({ 'a.py': python('refund') }, { fork: true });
  const { summary, stdout } = await runStep({ permissions: READ });
  expect(fencedBlocks(summary, 'diff').join()).toContain('+    """Handle refund with care."""');
  expect([stdout, pull.reviews]).toEqual([expect.stringMatching(/^::notice::.*job summary/), []]);

  await pull.say('stranger', '/docwren review');
  expect(await runStep()).toMatchObject({ outcome: 'not-permitted' });
  await pull.say('maintainer', '/docwren review');
  expect(await runStep()).toMatchObject({ outcome: 'posted' });
  expect(anchors(pull)).toEqual(['a.py:1']);
  await pull.say('maintainer', '/summarize');
  await runStep();
  expect(pull.answers).toMatchObject([{ body: expect.stringContaining('refund') }]);
});

it("shows a fork's summary in the job summary, and posts it for its author within the limit on commands", async () => {
  const repository = github.createRepository({ '.github/docwren.yml': 'summarize: on-open\n' });
  const pull = await repository.openPull({ 'a.py': 'LIMIT = 5\n' }, { fork: true, author: 'newcomer' });
  expect([(await runStep({ permissions: READ })).summary, pull.answers]).toEqual([
    expect.stringContaining('LIMIT'),
    [],
  ]);
  for (let count = 0; count < COMMANDS_AN_HOUR; count++) await pull.say('newcomer', '/summarize');
  expect([await runStep(), pull.answers.length]).toMatchObject([{ outcome: 'posted' }, 1]);
  await pull.say('newcomer', '/summarize');
  expect(await runStep()).toMatchObject({ outcome: 'too-many-commands' });
});

it("prepares the default branch's models on a push and on a schedule, for pull requests to find in the cache", async () => {
  await github.createRepository().push('main', { '.github/docwren.yml': 'model: 360m\n' });
  const prepare = vi.spyOn(writer, 'prepare');
  const embed = vi.spyOn(writer, 'embed');
  for (const event of ['push', 'schedule']) {
    expect(await runStep({ event })).toMatchObject({ outcome: 'indexed' });
    expect(prepare.mock.calls.splice(0).map(([{ model }]) => model)).toEqual(['360m']);
    // The repository has no comment, so the index alone would leave the encoder for each pull request to download.
    expect(embed.mock.calls.splice(0)).toHaveLength(1);
  }
});

it('applies what was not ignored, by a pull request if the token may, and documents a folder', async () => {
  const repository = github.createRepository({ 'lib/old.py': python('ancient') });
  const pull = await repository.openPull({ 'a.py': python('first'), 'b.py': python('second') });
  await runStep();
  await pull.say('maintainer', '/docwren ignore first');
  await pull.say('maintainer', '/docwren apply');
  expect(await runStep()).toMatchObject({ outcome: 'answered' });
  expect(fencedBlocks(pull.answers[0]?.body ?? '', 'diff')).toEqual([expect.stringMatching(/^--- a\/b\.py/)]);

  for (const command of ['/docwren apply', '/docwren document lib']) {
    await pull.say('maintainer', command);
    expect(await runStep({ permissions: { ...WRITE, contents: 'write' } })).toMatchObject({ outcome: 'proposed' });
  }
  const opened = repository.pulls
    .slice(1)
    .map((own) => [own.options.base, ...own.files().map(({ filename }) => filename)]);
  expect(opened).toEqual([
    ['topic-1', 'b.py'],
    ['main', 'lib/old.py'],
  ]);
});

it('builds from a copy that lacks nothing of the package', async () => {
  const output = join(temporaryFolder(), 'output');
  const step = action.runs.steps.find(({ id }: { id: string }) => id === 'source');
  await run('bash', ['-eo', 'pipefail', '-c', step.run], { env: { PATH: process.env.PATH, GITHUB_OUTPUT: output } });
  const copied = /^files=(.*)$/m.exec(readFileSync(output, 'utf8'))?.[1]?.split(' ') ?? [];
  const packaged: string[] = JSON.parse(readFileSync('package.json', 'utf8')).files;
  expect(packaged.filter((path) => !copied.includes(path.split('/')[0] ?? ''))).toEqual(['dist', 'vendor']);
});

it('pins every nested action to a commit', () => {
  const used: string[] = action.runs.steps.flatMap(({ uses }: { uses?: string }) => uses ?? []);
  expect(new Set(used.map((name) => /@[0-9a-f]{40}$/.test(name)))).toEqual(new Set([true]));
});

it('says which permission the job lacks', async () => {
  await github.createRepository().openPull({ 'a.py': python('refund') });
  await expect(runStep({ permissions: { metadata: 'read', contents: 'read' } })).rejects.toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/GitHub answered 403.*Give the job `contents: read` and `pull-requests: write`/),
  });
});

it('passes actionlint, as does the example workflow', async () => {
  const folder = temporaryFolder();
  // actionlint reads an action's metadata but not its steps, so those are checked as a workflow's.
  const inputs = Object.fromEntries(Object.keys(action.inputs).map((name) => [name, { type: 'string' }]));
  const outputs = { outcome: action.outputs.outcome.value };
  const jobs = { steps: { 'runs-on': 'ubuntu-latest', outputs, steps: action.runs.steps } };
  const example = readFileSync('examples/workflows/docwren.yml', 'utf8');
  writeFiles(folder, {
    'action.yml': readFileSync('action.yml'),
    '.github/workflows/example.yml': example.replace('OWNER/docwren@main', './'),
    '.github/workflows/steps.yml': stringify({ on: { workflow_call: { inputs } }, jobs }),
  });
  await run('git', ['init', '--quiet'], { cwd: folder });
  const { stdout, stderr } = await run(actionlint, ['-verbose'], { cwd: folder }).catch((failure) => failure);
  expect([stdout, stderr]).toEqual(['', expect.stringContaining('Found 0 errors in 2 files')]);
});
