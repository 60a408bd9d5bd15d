import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import manifest from '../../package.json' with { type: 'json' };
import { stageExample } from '../../scripts/example.ts';
import { generatedFiles } from '../../scripts/generated.ts';
import { program } from '../../src/cli/program.ts';
import { settingsSchema } from '../../src/config/schema.ts';
import { DRIFT_KINDS } from '../../src/review/report.ts';
import { STYLE_CATALOGUE } from '../../src/review/settings.ts';
import { fencedBlocks } from '../github-stand-in/apply-suggestions.ts';
import { Project } from '../support/project.ts';

/** Those that end by themselves, and need only a repository. The others have tests of their own, and are only parsed. */
const RUNNABLE = ['suggest', 'check', 'coverage', 'summarize', 'index', 'backtest', '--version'];

const read = (path: string) => readFileSync(path, 'utf8');
const pages = [
  ...['README.md', 'CHANGELOG.md', 'THIRD-PARTY-NOTICES.md', 'bench/README.md', 'training/README.md'],
  ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];
const markdown = new MarkdownIt({ html: true });
const inline = (page: string) => markdown.parse(read(page), {}).flatMap(({ children }) => children ?? []);

const shellLines = pages.flatMap((page) => fencedBlocks(read(page), 'sh')).flatMap((block) => block.split('\n'));
const spans = pages.flatMap(inline).flatMap(({ type, content }) => (type === 'code_inline' ? content : []));

/** The arguments of each distinct `docwren` command, up to a comment, a pipe or a redirection. */
function commandsIn(lines: string[]): string[][] {
  const found = lines.flatMap((line) => /^(?:\w+=\S+ )*docwren (.*?)(?:\s+[#|>].*)?$/.exec(line)?.[1] ?? []);
  return [...new Set(found)].map((command) => command.split(/\s+/));
}

/** The distinct matches of a pattern in the tracked files. */
function inCode(pattern: string, ...paths: string[]): string[] {
  const found = execFileSync('git', ['grep', '-ohE', pattern, '--', ...paths], { encoding: 'utf8' });
  return [...new Set(found.trim().split('\n'))];
}

function anchorsOf(page: string): string[] {
  const tokens = markdown.parse(read(page), {});
  return tokens
    .filter((_, at) => tokens[at - 1]?.type === 'heading_open')
    .map(({ content }) =>
      content
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
}

test('what is generated is current; `npm run generate` renews it', async () => {
  for (const [path, text] of Object.entries(await generatedFiles())) expect(read(path), path).toBe(text);
});

test("the manual's commands run", { timeout: 600_000 }, async () => {
  const project = await Project.create(null);
  stageExample(project.root);
  project.write({ 'src/cart.py': project.read('shop/cart.py') });
  const local = shellLines.map((line) => line.replace('"origin/$GITHUB_BASE_REF"', 'main'));
  const commands = commandsIn(local).filter(([name = '']) => RUNNABLE.includes(name));
  expect(commands.length).toBeGreaterThan(5);
  for (const args of commands) {
    const { code, stdout, stderr } = await project.run(...args);
    expect(args[0] === 'check' ? [0, 1] : [0], `docwren ${args.join(' ')}: ${stderr}`).toContain(code);
    expect(stdout).not.toBe('');
  }
});

test("the README's repair and summary are what the example shop gives", async () => {
  const project = await Project.create(null);
  stageExample(project.root);
  const [, repair] = fencedBlocks(read('README.md'), 'diff');
  const [summary] = fencedBlocks(read('README.md'), 'text');
  expect((await project.run('check')).stdout.replace(/^ \n/gm, '')).toContain(repair?.trim());
  expect((await project.run('summarize', '--structure-only')).stdout).toContain(summary?.trim());
});

test('every command, option and script that the manual names exists', () => {
  const unknown = commandsIn([...shellLines, ...spans]).filter(([name = '', ...args]) => {
    const options = program.commands.find((command) => command.name() === name)?.options;
    if (!options) return !['--version', '--help'].includes(name);
    return args
      .join(' ')
      .match(/--[\w-]+/g)
      ?.some((flag) => !options.some(({ long }) => long === flag));
  });
  expect(unknown).toEqual([]);
  const scripts = [...shellLines, ...spans].flatMap((line) => /npm run (?:--silent )?([\w:-]+)/.exec(line)?.[1] ?? []);
  expect(scripts.filter((name) => !(name in manifest.scripts))).toEqual([]);
});

test('its example of settings is valid', () => {
  const [example = ''] = fencedBlocks(read('docs/settings.md'), 'yaml');
  expect(settingsSchema(STYLE_CATALOGUE).parse(parse(example)).overrides).toHaveLength(1);
});

test('its links lead somewhere', () => {
  const broken = pages.flatMap((page) =>
    inline(page).flatMap((token) => {
      const link = token.attrGet('href') ?? token.attrGet('src');
      if (!link || /^https?:/.test(link)) return [];
      const [path, anchor] = link.split('#');
      const target = path ? join(dirname(page), path) : page;
      return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor)) ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

test('the files that it names exist, and so do the pages that the code names', () => {
  const files = spans.filter((span) => /^(?:src|bench|scripts|test|training|model-runner)\/[\w./-]+$/.test(span));
  const named = inCode('docs/[a-z-]+\\.md', '.', ':!test');
  expect([...files, ...named].filter((path) => !existsSync(path))).toEqual([]);
});

test('it lists every variable, reason for a skip and kind of stale comment', () => {
  /** docwren sets these for itself. */
  const internal = /^DOCWREN_(?:CHILD_|APP_FORMAT)/;
  const variables = inCode('(DOCWREN|HF|GHE)_[A-Z_]+', 'src', 'model-runner').filter((name) => !internal.test(name));
  const absent = (names: string[], page: string) => names.filter((name) => !read(page).includes(`\`${name}\``));
  expect(absent(variables, 'docs/settings.md')).toEqual([]);
  const reasons = /type SkipReason =[^;]*/.exec(read('src/review/report.ts'))?.[0].match(/(?<=\| ')[\w-]+/g) ?? [
    'none',
  ];
  expect(absent(reasons, 'docs/troubleshooting.md')).toEqual([]);
  expect(absent(Object.keys(DRIFT_KINDS), 'docs/stale-comments.md')).toEqual([]);
});
