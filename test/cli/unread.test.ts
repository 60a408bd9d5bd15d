import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { SuggestReport } from '../../src/review/index.ts';
import { sarifFaults } from '../stale/sarif-schema.ts';
import { Project } from '../support/project.ts';

const BLOCK_DOC = '/**\n * Scales.\n *\n * @param value the reading\n * @param gone no more\n */';
const braced = (header: string, statement = 'g(value, 1);', doc = BLOCK_DOC) =>
  `${doc}\n${header} {\n  §${statement}\n  if (§value) {\n    §${statement}§\n  }\n}`;
const indented = (text: string) => text.replace(/^(?=.)/gm, '  ');

/** For each language: a function whose comment is stale, and the file around some. Each `§` is a place in a body. */
const LANGUAGES: Record<string, [member: string, file?: string]> = {
  py: [
    'def NAME(self, value):\n  """Scale.\n\n  Args:\n    value: The reading.\n    gone: No more.\n  """\n  §g(value, 1)\n  if §value:\n    g(§value)§',
    'class A:\nMEMBERS',
  ],
  js: [braced('export function NAME(value)')],
  ts: [braced('NAME(value: number): void'), 'export class A {\nMEMBERS\n}'],
  tsx: [`${BLOCK_DOC}\nexport const NAME = (value: number) => (\n  <p a={§value}>\n    §text {g(§value)}\n  </p>\n);`],
  java: [braced('public void NAME(int value)'), 'public class A {\nMEMBERS\n}'],
  go: [braced('func NAME(value int)', 'g(value, 1)', '// NAMEBefore scales.'), 'package a\n\nTOP'],
  rs: [
    braced(
      'pub fn NAME(value: i32)',
      undefined,
      '/// Scales.\n///\n/// # Arguments\n///\n/// * `value` - A.\n/// * `gone` - B.',
    ),
    'impl A {\nMEMBERS\n}',
  ],
  c: [braced('void NAME(int value)')],
  cpp: [braced('void NAME(int value) const'), 'namespace n {\nclass A {\n public:\nMEMBERS\n};\n}'],
  cs: [
    braced(
      'public void NAME(int value)',
      undefined,
      '/// <param name="value">A.</param>\n/// <param name="gone">B.</param>',
    ),
    'public class A\n{\nMEMBERS\n}',
  ],
  php: [
    braced('public function NAME($value)').replace(/(?<=[( §])(value|gone)/g, '$$$1'),
    '<?php\nclass A {\nMEMBERS\n}',
  ],
  rb: [
    '# Scales.\n#\n# @param value [Integer] the reading\n# @param gone [Integer] no more\ndef NAME(value)\n  §g(value, 1)\n  if §value\n    g(§value)§\n  end\nend',
    'class A\nMEMBERS\nend',
  ],
  kt: [braced('fun NAME(value: Int)', 'g(value, 1)'), 'class A {\nMEMBERS\n}'],
  kts: [`${BLOCK_DOC}\nfun NAME(value: Int) =\n  §g(§value)\n    .h(§1)`],
  sol: [braced('function NAME(uint value) public'), 'contract A {\nMEMBERS\n}'],
};

const TOKENS = [
  ...'¤ @@ ?? => <| |> :: ~> % ^^ \\ $ ! = , . : < > ( ) [ ] { " \' 0x 1..'.split(' '),
  ...'unless class fn def else catch new of static do'.split(' '),
];
const RUNS = Number(process.env.RUNS ?? 12);

function sourceOf(extension: string, place = -1, tokens: string[] = []): string {
  const [member = '', file = 'TOP'] = LANGUAGES[extension] ?? [];
  const members = ['First', 'Second', 'Third'].map((name) => member.replaceAll('NAME', name)).join('\n\n');
  const places = members.split('§').length - 1;
  let count = 0;
  const filled = members.replaceAll('§', () => (count++ === place % places ? ` ${tokens.join(' ')} `.slice(1) : ''));
  return `${file.replace(/MEMBERS|TOP/, (slot) => (slot === 'TOP' ? filled : indented(filled)))}\n`;
}

test("unknown tokens put into one function's body change no finding on any signature", async () => {
  const junk = fc.tuple(fc.nat(), fc.array(fc.constantFrom(...TOKENS), { minLength: 1, maxLength: 4 }));
  const files: Record<string, string> = {};
  Object.keys(LANGUAGES).forEach((extension, seed) => {
    files[`clean/a.${extension}`] = sourceOf(extension);
    fc.sample(junk, { seed, numRuns: RUNS }).forEach(([place, tokens], run) => {
      files[`run${run}/a.${extension}`] = sourceOf(extension, place, tokens);
    });
  });
  const project = await Project.create(files);
  const { suggestions, skipped }: SuggestReport = JSON.parse(
    (await project.run('check', '.', '--format', 'json')).stdout,
  );
  const findingsIn = (path: string) =>
    suggestions.filter((one) => one.path === path).map(({ symbol, drift, edit }) => [symbol, drift?.fragment, edit]);

  for (const [path, text] of Object.entries(files)) {
    const clean = findingsIn(path.replace(/^\w+/, 'clean'));
    expect(clean, path).toHaveLength(3);
    expect.soft(findingsIn(path), text).toEqual(clean);
    const reasons = skipped.filter((one) => one.path === path).map(({ reason }) => reason);
    // Some runs of tokens happen to be valid.
    expect.soft(path.startsWith('clean') ? [''] : ['', 'partly-read'], text).toContain(reasons.join());
  }
  expect(new Set(skipped.map(({ path }) => path.split('.')[1])).size).toBe(Object.keys(LANGUAGES).length);
});

test('checks that need the body stand down for a partly read symbol alone', async () => {
  const source = (statement: string) =>
    ['sound', 'odd']
      .map(
        (name) =>
          `def ${name}(a):\n    """Do it.\n\n    Returns:\n        int: A count.\n\n    Raises:\n        TaxError: If so.\n    """\n    b = a${name === 'odd' && !statement.includes('raise') ? ' ?? (' : ''}\n    ${statement}\n`,
      )
      .join('\n\n');
  const project = await Project.create(
    { 'a.py': source('if a: raise TaxError\n    return b') },
    { 'a.py': source('a.b = b') },
  );
  const { suggestions, skipped }: SuggestReport = JSON.parse(
    (await project.run('check', '--base', 'main', '--format', 'json')).stdout,
  );
  expect(new Set(suggestions.map(({ symbol }) => symbol))).toEqual(new Set(['sound']));
  expect(skipped).toMatchObject([{ symbol: 'odd', reason: 'partly-read' }]);
});

test('whatever was not read is named in every format', async () => {
  const project = await Project.create(
    { 'dbt_project.yml': 'name: a\n', 'models/a.sql': 'select 1 as a\n' },
    {
      'a.ts':
        '/** A. */\nexport function odd(a) {\n  a ¤ 1;\n}\n\n/** B. */\nexport function bad(a b c) {}\n\nexport @@ = ;\n',
      'models/schema.yml': 'models:\n  - name: a\n   columns: [\n',
      'ignored.ts': 'export const a = () => 1;\n\n// docwren: ignore\nexport function bad(a b c) {}\n',
    },
  );
  const run = async (...args: string[]) => project.run(...args, '--base', 'main');
  const expected = [
    { path: 'a.ts', symbol: 'odd', reason: 'partly-read', line: 3 },
    { path: 'a.ts', symbol: 'bad', reason: 'syntax-error', line: 7 },
    { path: 'a.ts', symbol: null, reason: 'syntax-error', line: 9 },
    { path: 'models/schema.yml', symbol: null, reason: 'syntax-error', line: 3 },
  ];
  const names =
    /Partly read a\.ts odd\..*line 3.*\n.*a\.ts bad: syntax-error.*\n.*a\.ts: syntax-error.*line 9.*\n.*schema\.yml: syntax-error.*YAML/;

  expect(JSON.parse((await run('check', '--format', 'json')).stdout).skipped).toMatchObject(expected);
  const { skipped }: SuggestReport = JSON.parse((await run('suggest', '--format', 'json')).stdout);
  expect(skipped.filter(({ path }) => path !== 'ignored.ts')).toMatchObject(expected);
  expect(await run('check')).toMatchObject({ code: 0, stdout: expect.stringMatching(names) });
  expect(await run('suggest', '--stale', '--format', 'patch')).toMatchObject({
    stdout: '',
    stderr: expect.stringMatching(names),
  });
  const annotations = (await run('check', '--format', 'github')).stdout;
  expect(annotations).toMatch(names);
  expect(annotations).toMatch(/^::notice file=a\.ts,line=3,title=Partly read%3A odd::/);

  const log = JSON.parse((await run('check', '--format', 'sarif')).stdout);
  expect(await sarifFaults(log)).toEqual([]);
  expect(log.runs[0].invocations[0].toolExecutionNotifications).toMatchObject(
    expected.map(({ path, reason, line }) => ({
      descriptor: { id: reason },
      locations: [{ physicalLocation: { artifactLocation: { uri: path }, region: { startLine: line } } }],
    })),
  );
});

test('a symbol that could not be read before a change is checked after it', async () => {
  const source = (parameters: string) =>
    `export const a = () => 1;\n\n${BLOCK_DOC}\nexport function scale(${parameters}) {}\n`;
  const project = await Project.create({ 'a.ts': source('value gone more') }, { 'a.ts': source('value') });
  expect((await project.run('check', '--base', 'main')).stdout).toContain('`gone` is not a parameter');
});

test('what only looks like a comment in a body that was not understood is never edited', async () => {
  const source = (name: string, junk: string) =>
    `/** Links to \`max_size\`. */\nexport function link(${name}) {\n  return <p a={${name} ${junk}}>See http://a/max_size</p>;\n}\n`;
  const project = await Project.create({ 'a.jsx': source('max_size', '') }, { 'a.jsx': source('top_size', '¤ (') });
  await project.run('suggest', '--stale', '--write', '--base', 'main');
  expect(project.read('a.jsx')).toContain('http://a/max_size');
});

test("repairs Java's `///` comments, and takes an entry for a Kotlin context parameter to be true", async () => {
  const java = (name: string, entry: string) =>
    `public class A {\n  /// Scales.\n  ///\n  /// @param ${entry} the reading\n  public void scale(int ${name}) {}\n}\n`;
  const kotlin =
    '/**\n * @param log where it goes\n * @param value what\n */\ncontext(log: Logger)\nfun note(value: Int) {}\n';
  const project = await Project.create(
    { 'A.java': java('size', 'size') },
    { 'A.java': java('amount', 'size'), 'a.kt': kotlin },
  );
  await project.run('suggest', '--stale', '--write', '--base', 'main');
  expect(project.read('A.java')).toBe(java('amount', 'amount'));
  expect(await project.run('check', '.')).toMatchObject({ code: 0, stdout: 'No stale comments found.\n' });
});
