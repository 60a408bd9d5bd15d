// Times `docwren suggest` on a change of ten functions, and prints what it wrote. Linux only: memory comes from /proc.
//   npm run bench:change -- REPOSITORY [--seed 1]
// In a clone, ten documented public functions are deleted in one commit and come back without their comments.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { parseArgs } from 'node:util';
import { Repository, WorkingTree } from '../src/git/index.ts';
import { rolesByPath } from '../src/languages/file-role.ts';
import { digestOf } from '../src/languages/identity.ts';
import { type LineRange, languageOf } from '../src/languages/index.ts';
import { applyEdits, groupBy, type SuggestReport } from '../src/review/index.ts';
import { identify, isStrippable, type Located, readSymbols } from './languages/symbols.ts';

const FUNCTIONS = 10;
const RUNS = 3;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: 'string', default: '1' } },
});
const root = realpathSync(mkdtempSync(join(tmpdir(), 'docwren-bench-')));
const git = (...args: string[]) =>
  execFileSync('git', ['-c', 'user.name=bench', '-c', 'user.email=bench@localhost', ...args], { cwd: root });
try {
  git('clone', '--quiet', resolve(process.env.INIT_CWD ?? '.', positionals[0] ?? '.'), '.');
  stageChange(await choose());
  const index = await measure('index');
  const runs = [];
  for (let run = 0; run < RUNS; run++) runs.push(await measure('suggest', '--base', 'HEAD'));
  const posted: SuggestReport = JSON.parse(runs[0]?.output ?? '');
  const all: SuggestReport = JSON.parse((await measure('suggest', '--base', 'HEAD', '--all')).output);
  for (const { symbol, confidence, edit } of all.suggestions) {
    const fate = posted.skipped.find((skipped) => skipped.symbol === symbol)?.reason ?? 'suggested';
    console.log(`${symbol} (${confidence}, ${fate})\n${edit?.text}`);
  }
  for (const { symbol, reason } of all.skipped) console.log(`${symbol} (${reason})\n`);
  const median = runs.sort((a, b) => a.seconds - b.seconds)[RUNS >> 1];
  console.table({ 'first index': index, [`suggest, median of ${RUNS}`]: median }, ['seconds', 'cliMb', 'runnerMb']);
} finally {
  rmSync(root, { recursive: true, force: true });
}

async function choose(): Promise<Located[]> {
  const tree = new WorkingTree(await Repository.open(root));
  const roles = await rolesByPath(
    tree,
    (await tree.paths()).filter((path) => languageOf(path)),
  );
  const files = [...roles].flatMap(([path, role]) => (role === null ? [path] : []));
  const lot = (symbol: Located) => digestOf([values.seed, identify(symbol)]);
  return (await readSymbols({ root, files }))
    .filter(
      ({ kind, visibility, traits }) =>
        ['function', 'method'].includes(kind) && visibility === 'public' && traits.length === 0,
    )
    .filter(isStrippable)
    .sort((a, b) => (lot(a) < lot(b) ? -1 : 1))
    .slice(0, FUNCTIONS);
}

function stageChange(chosen: Located[]): void {
  const files = [...groupBy(chosen, ({ path }) => join(root, path))].map(([file, symbols]) => ({
    file,
    symbols,
    original: readFileSync(file, 'utf8'),
  }));
  const remove = (lines: (symbol: Located, doc: LineRange) => LineRange) => {
    for (const { file, symbols, original } of files) {
      const ranges = symbols.map((symbol) => lines(symbol, symbol.doc as LineRange));
      writeFileSync(
        file,
        applyEdits(
          original,
          ranges.map(({ startLine, endLine }) => ({ line: startLine, deleteLines: endLine - startLine + 1, text: '' })),
        ),
      );
    }
  };
  remove(({ range }, doc) => ({ startLine: Math.min(range.startLine, doc.startLine), endLine: range.endLine }));
  git('commit', '--all', '--message=Remove ten functions');
  remove((_, doc) => doc);
}

async function measure(...args: string[]) {
  const start = performance.now();
  const cli = spawn(process.execPath, [resolve('dist/src/cli/main.js'), ...args, '--format', 'json'], {
    cwd: root,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const peaks = { cliMb: 0, runnerMb: 0 };
  const sampler = setInterval(() => {
    peaks.cliMb = Math.max(peaks.cliMb, peakMb(String(cli.pid)));
    const children = proc(`${cli.pid}/task/${cli.pid}/children`).split(' ').filter(Boolean);
    peaks.runnerMb = Math.max(peaks.runnerMb, ...children.map(peakMb));
  }, 100);
  const [output, [code]] = await Promise.all([text(cli.stdout), once(cli, 'close')]);
  clearInterval(sampler);
  if (code !== 0) throw new Error(`docwren ${args[0]} failed.`);
  return { output, seconds: Math.round((performance.now() - start) / 100) / 10, ...peaks };
}

function peakMb(pid: string): number {
  return Math.round(Number(/VmHWM:\s*(\d+)/.exec(proc(`${pid}/status`))?.[1] ?? 0) / 1024);
}

/** Empty once the process has gone. */
function proc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}
