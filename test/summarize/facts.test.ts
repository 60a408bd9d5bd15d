import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { defaultSettings } from '../../src/config/defaults.ts';
import { Repository } from '../../src/git/index.ts';
import { summaryText } from '../../src/github/index.ts';
import { MAX_BODY } from '../../src/github/markdown.ts';
import { SourceParser } from '../../src/languages/index.ts';
import {
  changeBetween,
  gatherFacts,
  narrowed,
  pageOf,
  type SummaryReport,
  type Workspace,
} from '../../src/review/index.ts';
import { textOf } from '../../src/review/summarize/page/line.ts';
import { rendered } from '../app/rendered.ts';
import { Project } from '../support/project.ts';
import { CHANGES, versions } from './changes.ts';

/** The facts of the working tree's change, under some paths. The workspace has no model to ask. */
async function factsOf(project: Project): Promise<(...paths: string[]) => Promise<SummaryReport>> {
  const [repository, parser] = [await Repository.open(project.root), new SourceParser()];
  onTestFinished(() => parser.close());
  const workspace = { repository, parser, settings: defaultSettings() } as unknown as Workspace;
  const target = await changeBetween(repository, 'main', null);
  return async (...paths) => (await gatherFacts(workspace, narrowed(target, paths))).report;
}

function linesOf(report: SummaryReport, isWanted: (title: string) => boolean): string[] {
  return pageOf(report)
    .sections.filter(({ title }) => isWanted(title))
    .flatMap(({ shown, folded }) => [...shown, ...folded])
    .map((line) => textOf(line.filter((part) => typeof part === 'string' || !('aside' in part))));
}

test.each(['\n', '\r\n'])(
  'says what differs and what breaks in every language, with lines ending in %j',
  async (ending) => {
    const written = Object.values(CHANGES).flatMap(({ files }) => Object.entries(files));
    const files = Object.fromEntries(written.map(([path, text]) => [path, text.replaceAll('\n', ending)]));
    const facts = await factsOf(await Project.create(...versions(files)));
    for (const [language, { files, lines }] of Object.entries(CHANGES)) {
      expect
        .soft(
          linesOf(await facts(...Object.keys(files)), (title) => title !== 'Files'),
          language,
        )
        .toEqual(lines);
    }
    const { symbols, values } = await facts('py');
    expect(symbols.find(({ symbol }) => symbol === 'delegates')?.differences).toContainEqual({
      kind: 'error',
      before: 'KeyError',
      after: null,
      mayHaveMoved: true,
    });
    expect(symbols.find(({ symbol }) => symbol === 'fetch_page')?.differences).toEqual(
      expect.arrayContaining([
        { kind: 'error', before: 'ValueError', after: null },
        expect.objectContaining({ kind: 'literal', before: '100', after: '50', line: 5 }),
      ]),
    );
    expect(values).toMatchObject([{ name: 'TIMEOUT', value: '5', previous: { value: '30' } }, { name: 'RETRIES' }]);
  },
);

test('calls nothing broken that is private, inherited, passed on or put back, and counts no namesake as a caller', async () => {
  const body = '(rows):\n    total = sum(row.price * row.count for row in rows)\n    return round(total, 2)\n';
  const project = await Project.create(
    ...versions({
      'a.py': `«def _hidden(): pass→»\n«def add_up${body}→from b import add_up»\n«def read_all(): pass→»\n`,
      'b.py': `«→def add_up${body}»\nclass Disk:\n    def read_all(self): pass\n`,
      'c.py': 'import a\ndisk.read_all()\n',
      'A.java': 'public class A extends B { «@Override public void run() {}→» }\n',
      'examples/demo.py': '«def show(): pass→»\n',
      'migrations/001_a.sql': '«CREATE TABLE t (a int);→»\n',
      'migrations/002_b.sql': '«→ALTER TABLE u DROP COLUMN c;\nALTER TABLE u ADD COLUMN c int;»\n',
    }),
  );
  expect((await (await factsOf(project))('')).breaking).toMatchObject([{ name: 'read_all', callers: [] }]);
});

test('says that a module which moved may break its importers', async () => {
  const project = await Project.create({ 'shop/cart.py': 'def total(rows):\n    return sum(rows)\n' });
  project.git('mv', 'shop/cart.py', 'shop/basket.py');
  expect(linesOf(await (await factsOf(project))(''), () => true)).toEqual([
    'May break shop/basket.py: moved from `shop/cart.py`',
    'Code: shop/basket.py (was shop/cart.py)',
  ]);
});

test('reads the dependencies of every kind of manifest', async () => {
  const project = await Project.create(
    ...versions({
      'package.json': '{"dependencies": {"zod": "«^3→^4»"«, "tsx": "1"→»}, "devDependencies": {«→"tsx": "1"»}}',
      'composer.json': '{"require": {«"psr/log": "^3"→»}}',
      'pyproject.toml':
        '[project]\ndependencies = ["httpx[h2]>=«1→2»; python_version>\'3\'"]\n[dependency-groups]\ndev = [«→"Ruff"»]',
      'requirements-dev.txt': '-r base.txt\nflask==«2→3» # web\n',
      'Cargo.toml': '[dev-dependencies]\nserde = { version = "«1.0→1.1»", features = [] }',
      'go.mod': 'module m\nrequire (\n\tx.org/a «v1.0.0→v1.2.0» // indirect\n)\n',
      'pom.xml':
        '<v>«1→2»</v><dependency><groupId>g</groupId><artifactId>a</artifactId><version>$\x7bv}</version></dependency>',
      'build.gradle.kts': 'implementation("g:b:«1→2»")\n«→// api("g:c:1")»',
      'App.csproj': '<PackageReference Version="«1→2»" Include="Polly" />',
      Gemfile: "gem 'rake', '~> «12→13»'",
      'conanfile.txt': '[requires]\nzlib/«1.2→1.3»',
      'packages.yml': 'packages:\n  - package: dbt-labs/utils\n    version: «1.9→1.10»',
      'broken/package.json': '{"dependencies": {"a": "1"«}}→»',
    }),
  );
  expect(linesOf(await (await factsOf(project))(''), (title) => title === 'Dependencies').sort()).toEqual([
    'Added ruff (dev)',
    'Polly 1 → 2',
    'Removed psr/log ^3',
    'dbt-labs/utils 1.9 → 1.10',
    'flask ==2 → ==3',
    'g:a 1 → 2',
    'g:b 1 → 2',
    'httpx >=1 → >=2',
    'rake ~> 12 → ~> 13',
    'serde 1.0 → 1.1 (dev-dependencies)',
    'tsx, moved from the main list to devDependencies',
    'x.org/a v1.0.0 → v1.2.0 (indirect)',
    'zlib 1.2 → 1.3',
    'zod ^3 → ^4',
  ]);
});

test('names every file, in its group, with what happened in it', async () => {
  const project = await Project.create(
    ...versions({
      '.github/workflows/ci.yml': 'jobs:\n  test:\n    steps:\n«→      - run: lint\n»      - uses: a/b@«v1→v2»\n',
      'CHANGELOG.md': '# Log\n«→- Retries [twice](https://x.test).\n»- Older news.\n',
      'README.md': '# Tool\n## Install\n«Run it.→One.\nTwo.\nThree.\nFour.»\n## Use\nSame.\n',
      Makefile: 'all:\n\tcc «-O1→-O2»\n',
      'tests/test_a.py': 'def test_old(): pass\n«→def test_retries(): pass\n»',
      LICENSE: 'Free.« →»\n',
      'yarn.lock': '«a→b»\n',
      'logo.png': '\0«a→b»',
      'torn.py': '«def (:→def fine(): pass»\n',
    }),
  );
  symlinkSync('README.md', join(project.root, 'link'));
  project.git('add', 'link');
  project.write({ 'notes.txt': 'one\ntwo' });
  const report = await (await factsOf(project))('');
  expect(linesOf(report, (title) => title === 'Files').sort()).toEqual([
    'CI: .github/workflows/ci.yml (+2 −1): adds jobs.test.steps[lint]; jobs.test.steps[a/b].uses a/b@v1 → a/b@v2',
    'Code: torn.py (+1 −1): def (: → def fine(): pass',
    'Docs: CHANGELOG.md (+1): “Retries twice.”',
    'Docs: LICENSE (+1 −1): white space only',
    'Docs: README.md (+4 −1): edits section Install',
    'Generated: yarn.lock (+1 −1)',
    'Other: link (new)',
    'Other: logo.png',
    'Other: notes.txt (new, +2)',
    'Settings: Makefile (+1 −1): cc -O1 → cc -O2',
    'Tests: tests/test_a.py (+1): adds test test_retries',
  ]);
  expect(report.symbols).toEqual([]);
});

test('fits 300 files in one comment, names each, and says what it left out', async () => {
  const rule = (file: number, at: number) =>
    `def rule_${file}_${at}(«→rows»):\n    return ${file}\n\ndef _own_${at}():\n    return «1→${file}${at}»\n`;
  const files = Array.from({ length: 300 }, (_, file) => [
    `rules/some/way/down/file_${file}.py`,
    rule(file, 1) + rule(file, 2),
  ]);
  const report = await (await factsOf(await Project.create(...versions(Object.fromEntries(files)))))('');
  const [mergeBase, head] = ['a'.repeat(40), 'b'.repeat(40)];
  const body = summaryText(report, { repositoryUrl: 'https://host.test/owner/repository', mergeBase, head });
  expect(body.length).toBeLessThan(MAX_BODY - 2000);
  expect(body.length).toBeGreaterThan(MAX_BODY - 5000);
  const { text, live } = rendered(body);
  expect([live, files.filter(([path = '']) => !text.includes(path))]).toEqual([[], []]);
  const shown = body.match(/^- Changed/gm)?.length ?? 0;
  expect(text).toContain(`Code: ${600 - shown} more lines did not fit`);
});
