import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { Project } from '../support/project.ts';
import { pythonFunction as fn } from '../support/sources.ts';

const PICK = `def pick(rows, pos):
    """Take the naïve \`pos\`-th row, less its \`row_tax\`.

    :param rows: All of them.
    :param pos: Counted from 0.
    """
    return rows[pos]
`;
const BASE = { 'my shop/pick.py': PICK, 'tax.py': 'def row_tax(row):\n    return row.tax\n\n\nRATE = 2\n' };
const CHANGE = {
  'my shop/pick.py': PICK.replace('rows, pos', 'rows, index').replace('[pos]', '[index]'),
  'tax.py': `RATE = 2\n\n\n${fn('rank')}${fn('sift')}`,
  'page.ts': `\uFEFFexport function draw(rows: string[]) {\r
  const seen = rows.filter((row) => row !== '');\r
  return seen.map((row) => row.trim()).join();\r
}\r\n`,
  'old.py': Buffer.from('# caf\xe9\n', 'latin1'),
};
const EDITED = ['my shop/pick.py', 'tax.py', 'page.ts'];

/** Whole lines, with the last included. */
interface Replacement {
  path: string;
  start: number;
  end: number;
  text: string;
}

async function proposed(): Promise<Project> {
  const project = await Project.create(BASE);
  project.git('switch', '--create', 'change');
  project.commit(CHANGE);
  return project;
}

/** Taking every suggestion on the host must leave what `--write` leaves. */
async function expectSameAsWriting(project: Project, replacements: Replacement[]): Promise<void> {
  const linesOf = (path: string) => project.read(path).split(/\r?\n/);
  const taken = EDITED.map((path) => {
    const lines = linesOf(path);
    const own = replacements.filter((one) => one.path === path).sort((a, b) => b.start - a.start);
    for (const { start, end, text } of own) lines.splice(start - 1, end - start + 1, ...text.split('\n'));
    return lines;
  });
  expect(replacements).toHaveLength(4);
  await project.suggest('--write');
  expect(taken).toEqual(EDITED.map(linesOf));
}

test('rdjson gives each edit as whole lines, and false words by their bytes', async () => {
  const project = await proposed();
  const checked = await project.run('check', '--format', 'rdjson');
  expect(checked.code).toBe(1);
  expect(JSON.parse(checked.stdout)).toMatchObject({
    source: { name: 'docwren' },
    diagnostics: [
      { severity: 'WARNING', code: { value: 'parameter-renamed' }, suggestions: [expect.anything()] },
      { location: { range: { start: { line: 2, column: 48 }, end: { line: 2, column: 55 } } } },
      { severity: 'INFO', code: { value: 'not-utf8' }, location: { path: 'old.py' } },
    ],
  });

  type Range = Record<'start' | 'end', { line: number }>;
  const diagnostics: { location: { path: string }; suggestions?: { range: Range; text: string }[] }[] = JSON.parse(
    (await project.run('suggest', '--format', 'rdjson')).stdout,
  ).diagnostics;
  const replacements = diagnostics.flatMap(({ location: { path }, suggestions = [] }) =>
    suggestions.map(({ range, text }) => ({ path, start: range.start.line, end: range.end.line, text })),
  );
  await expectSameAsWriting(project, replacements);
});

test("rdjson's message can stand alone, for a host that shows no suggestion", async () => {
  const project = await Project.create(
    { '.github/docwren.yml': 'sections: [parameters]\n' },
    { 'a.js': '/**\n * Takes an entry.\n */\nexport function pick(rows) {\n  log(rows);\n}\n', 'b.py': fn('rank') },
  );
  const { diagnostics } = JSON.parse((await project.run('suggest', '--format', 'rdjson')).stdout);
  expect(diagnostics.map(({ message }: { message: string }) => message).sort()).toEqual([
    expect.stringMatching(/^The documentation of `pick` is incomplete\. Describes `rows`\./),
    expect.stringMatching(/^`rank` has no doc comment\. .*: Handle rank with care\.$/),
  ]);
});

// Neither Debian nor conda-forge has reviewdog, and it takes minutes to compile.
test.runIf(process.env.REVIEWDOG)('the reviewdog that REVIEWDOG names posts them to GitLab', async () => {
  const project = await proposed();
  const posted: { body: string; position: { new_path: string; new_line: number } }[] = [];
  const gitlab = createServer(async (request, response) => {
    if (request.method === 'POST') posted.push((await json(request)) as (typeof posted)[number]);
    const isList = request.method === 'GET' && request.url?.includes('/discussions');
    const facts = { target_project_id: 1, target_branch: 'main', commit: { id: project.git('rev-parse', 'main') } };
    response.end(JSON.stringify(isList ? [] : facts));
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void gitlab.close());
  await once(gitlab, 'listening');
  const env = {
    PATH: process.env.PATH,
    GITLAB_API: `http://127.0.0.1:${(gitlab.address() as AddressInfo).port}/api/v4`,
    REVIEWDOG_GITLAB_API_TOKEN: 'test',
    CI_PROJECT_NAMESPACE: 'team',
    CI_PROJECT_NAME: 'shop',
    CI_MERGE_REQUEST_IID: '1',
    CI_COMMIT_SHA: project.git('rev-parse', 'HEAD'),
  };
  const { stdout } = await project.run('suggest', '--format', 'rdjson');
  const flags = ['-f=rdjson', '-reporter=gitlab-mr-discussion', '-filter-mode=nofilter'];
  const reviewdog = promisify(execFile)(process.env.REVIEWDOG as string, flags, { cwd: project.root, env });
  reviewdog.child.stdin?.end(stdout);
  await reviewdog;

  expect(posted.map(({ body }) => body).join()).toContain('The text cites `row_tax`, which is gone.');
  const replacements = posted.flatMap(({ body, position: { new_path: path, new_line: start } }) => {
    const [, below, text] = /```suggestion:-0\+(\d+)\n(.*)\n```/s.exec(body) ?? [];
    return text === undefined ? [] : { path, start, end: start + Number(below), text };
  });
  await expectSameAsWriting(project, replacements);
});

test("GitLab's Code Quality report has every required field, and fingerprints that outlast a move", async () => {
  const project = await proposed();
  const report = async (...args: string[]) => {
    const { code, stdout } = await project.run('check', '--format', 'gitlab', ...args);
    return { code, findings: JSON.parse(stdout) as { fingerprint: string }[] };
  };
  const finding = (name: string, severity: string, path: string, begin: number) => ({
    description: expect.stringMatching(/\w/),
    check_name: expect.stringContaining(name),
    fingerprint: expect.stringMatching(/^\w+$/),
    severity,
    location: { path, lines: { begin } },
  });
  const { code, findings } = await report();
  expect(code).toBe(1);
  expect(findings).toEqual([
    finding('docwren/parameter-renamed', 'minor', 'my shop/pick.py', expect.any(Number)),
    finding('docwren/', 'minor', 'my shop/pick.py', 2),
    finding('docwren/not-utf8', 'info', 'old.py', 1),
  ]);
  const fingerprints = new Set(findings.map(({ fingerprint }) => fingerprint));
  expect(fingerprints.size).toBe(3);

  project.write({ 'my shop/pick.py': `import os\n\n\n${CHANGE['my shop/pick.py']}` });
  expect(new Set((await report()).findings.map(({ fingerprint }) => fingerprint))).toEqual(fingerprints);
  expect(await report('page.ts')).toEqual({ code: 0, findings: [] });
});
