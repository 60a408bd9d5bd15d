import { execFile, execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import type { Runner } from '../../model-runner/protocol.ts';
import { serveRunner } from '../../model-runner/server.ts';
import type { SuggestReport } from '../../src/review/report.ts';
import { type Files, temporaryFolder, writeFiles } from './files.ts';
import { type Script, ScriptedWriter } from './scripted-writer.ts';

export const CLI = resolve('dist/src/cli/main.js');

export function runCli(cwd: string, args: string[], env: Record<string, string> = {}) {
  return new Promise<{ code: number; stdout: string; stderr: string }>((done) => {
    const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 1 << 28 };
    execFile(process.execPath, [CLI, ...args], options, (error, stdout, stderr) =>
      done({ code: Number(error?.code ?? 0), stdout, stderr }),
    ).stdin?.end();
  });
}

/** A real git repository, with the built CLI pointed at it and at a scripted model. */
export class Project {
  readonly root = temporaryFolder();
  readonly env: Record<string, string> = { DOCWREN_HOME: temporaryFolder() };
  writer = new ScriptedWriter();

  /** Commits `base` on main, if given, and leaves `change` in the working tree. */
  static async create(base: Files | null, change: Files = {}, script?: Script): Promise<Project> {
    const project = new Project();
    project.writer = new ScriptedWriter(script);
    project.git('init', '--initial-branch=main');
    if (base) project.commit(base);
    project.write(change);
    await project.serve(project.writer);
    return project;
  }

  async serve(runner: Runner): Promise<void> {
    const server = await serveRunner(runner);
    onTestFinished(() => server.close());
    this.env.DOCWREN_RUNNER_URL = server.url;
  }

  git(...args: string[]): string {
    const identity = ['-c', 'user.name=test', '-c', 'user.email=test@localhost', '-c', 'commit.gpgsign=false'];
    return execFileSync('git', [...identity, ...args], { cwd: this.root, encoding: 'utf8', stdio: 'pipe' }).trim();
  }

  write(files: Files): void {
    writeFiles(this.root, files);
  }

  read(path: string): string {
    return readFileSync(join(this.root, path), 'utf8');
  }

  commit(files: Files = {}): string {
    this.write(files);
    this.git('add', '--all');
    this.git('commit', '--allow-empty', '--message=Change');
    return this.git('rev-parse', 'HEAD');
  }

  run(...args: string[]) {
    return runCli(this.root, args, this.env);
  }

  async json(...args: string[]) {
    const { code, stdout, stderr } = await this.run(...args, '--format', 'json');
    expect(code, stderr).toBe(0);
    return JSON.parse(stdout);
  }

  suggest(...args: string[]): Promise<SuggestReport> {
    return this.json('suggest', ...args);
  }

  /** What became of each symbol, or whole file: `suggested`, or the reason it was skipped. */
  async outcomes(...args: string[]): Promise<Record<string, string>> {
    const { suggestions, skipped } = await this.suggest(...args);
    return Object.fromEntries([
      ...suggestions.map(({ symbol }) => [symbol, 'suggested']),
      ...skipped.map(({ path, symbol, reason }) => [symbol ?? path, reason]),
    ]);
  }
}
