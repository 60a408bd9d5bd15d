// Shows suggestions for the change in examples/shop, or for any repository: `npm run demo -- PATH [suggest's options]`.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { stageExample } from './example.ts';

const [path, ...options] = process.argv.slice(2);
if (path === undefined || path.startsWith('-')) {
  const example = mkdtempSync(join(tmpdir(), 'docwren-demo-'));
  try {
    stageExample(example);
    suggest(example, process.argv.slice(2));
  } finally {
    rmSync(example, { recursive: true, force: true });
  }
} else {
  const repository = resolve(process.env.INIT_CWD ?? '.', path);
  if (existsSync(repository)) suggest(repository, options);
  else {
    console.error(`There is no folder ${repository}. Give the path of a git repository.`);
    process.exitCode = 2;
  }
}

function suggest(cwd: string, args: string[]): void {
  const { status } = spawnSync(process.execPath, [resolve('dist/src/cli/main.js'), 'suggest', ...args], {
    cwd,
    stdio: 'inherit',
  });
  process.exitCode = status ?? 2;
}
