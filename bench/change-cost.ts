// Times `docwren suggest` on a change of ten functions, and prints what it wrote. Linux only: memory comes from /proc.
//   npm run bench:change -- REPOSITORY [--seed 1]
// In a clone, ten documented public functions are deleted in one commit and come back without their comments.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { Repository, WorkingTree } from '../src/git/index.ts';
import { rolesByPath } from '../src/languages/file-role.ts';
import { languageOf } from '../src/languages/index.ts';
import type { SuggestReport } from '../src/review/index.ts';
import { withdrawFunctions } from './speed/change.ts';
import { preparedModels } from './speed/models.ts';
import { measure } from './speed/proc.ts';

const FUNCTIONS = 10;
const RUNS = 3;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: 'string', default: '1' } },
});
const root = realpathSync(mkdtempSync(join(tmpdir(), 'docwren-bench-')));
const home = mkdtempSync(join(tmpdir(), 'docwren-home-'));
const env = { DOCWREN_HOME: home, ...(await preparedModels('360m')) };
const docwren = (...args: string[]) => measure(root, [...args, '--format', 'json'], env);
const git = (...args: string[]) =>
  execFileSync('git', ['-c', 'user.name=bench', '-c', 'user.email=bench@localhost', ...args], { cwd: root });
try {
  git('clone', '--quiet', resolve(process.env.INIT_CWD ?? '.', positionals[0] ?? '.'), '.');
  await stageChange();
  const index = await docwren('index');
  const runs = [];
  while (runs.length < RUNS) {
    rmSync(join(home, 'writings'), { recursive: true, force: true });
    runs.push(await docwren('suggest', '--base', 'HEAD'));
  }
  const again = await docwren('suggest', '--base', 'HEAD');
  const posted: SuggestReport = JSON.parse(runs[0]?.output ?? '');
  const all: SuggestReport = JSON.parse((await docwren('suggest', '--base', 'HEAD', '--all')).output);
  for (const { symbol, confidence, edit } of all.suggestions) {
    const fate = posted.skipped.find((skipped) => skipped.symbol === symbol)?.reason ?? 'suggested';
    console.log(`${symbol} (${confidence}, ${fate})\n${edit?.text}`);
  }
  for (const { symbol, reason } of all.skipped) console.log(`${symbol} (${reason})\n`);
  const median = runs.sort((a, b) => a.wall - b.wall)[RUNS >> 1];
  const columns = ['wall', 'processor', 'cliMb', 'runnerMb'];
  console.table({ 'first index': index, [`suggest, median of ${RUNS}`]: median, 'suggest again': again }, columns);
} finally {
  for (const folder of [root, home]) rmSync(folder, { recursive: true, force: true });
}

async function stageChange(): Promise<void> {
  const tree = new WorkingTree(await Repository.open(root));
  const paths = (await tree.paths()).filter((path) => languageOf(path));
  const files: Record<string, string> = {};
  for (const [path, role] of await rolesByPath(tree, paths))
    if (role === null) files[path] = (await tree.read(path)) ?? '';
  const { without, back } = await withdrawFunctions(files, FUNCTIONS, values.seed);
  const write = (texts: Record<string, string>) => {
    for (const [path, text] of Object.entries(texts)) writeFileSync(join(root, path), text);
  };
  write(without);
  git('commit', '--all', '--message=Remove ten functions');
  write(back(0, FUNCTIONS));
}
