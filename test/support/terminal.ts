import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { onTestFinished } from 'vitest';
import { program } from '../app/programs.ts';
import { CLI, type Project } from './project.ts';

export const [ENTER, CTRL_C, CTRL_D, CTRL_U] = ['\r', '\x03', '\x04', '\x15'];

/** The CLI in a pseudo-terminal, which util-linux's `script` provides. */
export async function inTerminal(project: Project, ...args: string[]) {
  const command = [process.execPath, CLI, ...args].map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' ');
  const script = await program({ names: ['script'], debian: 'bsdutils' });
  const child = spawn(script, ['-qefc', `stty cols 120 rows 40; exec ${command}`, '/dev/null'], {
    cwd: project.root,
    env: { ...process.env, ...project.env, TERM: 'xterm', SHELL: '/bin/sh' },
  });
  onTestFinished(() => void child.kill());
  let raw = '';
  let read = 0;
  child.stdout.setEncoding('utf8').on('data', (text) => {
    raw += text;
  });
  const exit = once(child, 'close').then(([code]) => code as number);
  const screen = () => stripVTControlCharacters(raw).replaceAll('\r', '');
  return {
    exit,
    screen,
    type: (keys: string) => void child.stdin.write(keys),
    /** Waits for the text, and returns all that was printed since the last call, up to its end. */
    async sees(text: string): Promise<string> {
      while (!screen().includes(text, read)) {
        const hasEnded = await Promise.race([once(child.stdout, 'data').then(() => false), exit.then(() => true)]);
        if (hasEnded && !screen().includes(text, read)) throw new Error(`It ended without "${text}":\n${screen()}`);
      }
      const start = read;
      read = screen().indexOf(text, read) + text.length;
      return screen().slice(start, read);
    },
  };
}
