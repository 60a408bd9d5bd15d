import { spawn } from 'node:child_process';
import { text } from 'node:stream/consumers';

/** A program that the benchmark needs and cannot install. */
export class MissingTool extends Error {}

export interface Outcome {
  status: number | null;
  stdout: string;
  stderr: string;
}

export interface ShellOptions {
  cwd?: string;
  env?: Record<string, string>;
  input?: string;
}

/** Runs a program without a shell, whatever its exit status. */
export async function attempt(command: string, args: string[], options: ShellOptions = {}): Promise<Outcome> {
  const child = spawn(command, args, { cwd: options.cwd, env: { ...process.env, ...options.env } });
  const status = new Promise<number | null>((resolve, reject) => {
    child.on('close', resolve);
    child.on('error', (error: NodeJS.ErrnoException) =>
      reject(error.code === 'ENOENT' ? new MissingTool(`${command} is not on PATH`) : error),
    );
  });
  // A program may exit without reading its input; its status tells the rest.
  child.stdin.on('error', () => {}).end(options.input);
  const [code, stdout, stderr] = await Promise.all([status, text(child.stdout), text(child.stderr)]);
  return { status: code, stdout, stderr };
}

/** Runs a program that must succeed, and returns what it printed. */
export async function run(command: string, args: string[], options: ShellOptions = {}): Promise<string> {
  const { status, stdout, stderr } = await attempt(command, args, options);
  if (status !== 0) throw new Error(`${command} exited with ${status}:\n${(stderr || stdout).slice(-3000)}`);
  return stdout;
}
