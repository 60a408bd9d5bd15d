import { spawn } from 'node:child_process';
import { buffer, text } from 'node:stream/consumers';
import { UserError } from '../errors.ts';

export interface GitOptions {
  env?: Record<string, string>;
  /** Settings, as `key=value`. */
  config?: string[];
  input?: string;
}

/** git ran and refused. */
export class GitError extends UserError {
  constructor(
    args: string[],
    readonly stderr: string,
  ) {
    super(`git ${args[0]} failed: ${stderr.trim() || 'no reason given'}.`, 'Put that right and run docwren again.');
  }
}

/** Starts git with no file-system monitor, no prompt, and paths taken literally. */
export function spawnGit(directory: string, args: string[], { env, config = [] }: GitOptions = {}) {
  const settings = ['core.fsmonitor=false', ...config].flatMap((setting) => ['-c', setting]);
  return spawn('git', [...settings, '--literal-pathspecs', ...args], {
    cwd: directory,
    env: { ...process.env, GIT_TERMINAL_PROMPT: '0', GIT_OPTIONAL_LOCKS: '0', LC_ALL: 'C', ...env },
  });
}

/** Runs git to its end and returns what it printed. */
export async function runGit(directory: string, args: string[], options: GitOptions = {}): Promise<string> {
  const child = spawnGit(directory, args, options);
  const exit = new Promise<number | null>((resolve, reject) => {
    child.once('close', resolve);
    child.once('error', (cause) =>
      reject(new UserError(`Cannot run git in ${directory}.`, 'Install git and put it on the PATH.', { cause })),
    );
  });
  // git may exit before it reads its input; its exit code tells why.
  child.stdin.on('error', () => {}).end(options.input);
  const [code, stdout, stderr] = await Promise.all([exit, buffer(child.stdout), text(child.stderr)]);
  if (code !== 0) throw new GitError(args, stderr);
  return stdout.toString();
}

/** Splits the output of a `-z` command. */
export function fields(output: string): string[] {
  return output.split('\0').slice(0, -1);
}
