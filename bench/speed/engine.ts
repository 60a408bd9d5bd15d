import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Timing } from './figures.ts';
import { peakMb } from './proc.ts';

/** A prompt, and how many tokens to choose after it. */
export interface Turn {
  prompt: number[];
  length: number;
}

export interface Work {
  /** The start of every prompt. It is read before the clock starts. */
  shared: number[];
  /** Each function's turns, in the order in which each shares most with the one before. */
  jobs: Turn[][];
  settings?: object;
}

/** What each program in engines/ answers: a call and its result are each a line of JSON. */
export interface Calls {
  /** What it runs on. */
  describe(): Promise<string>;
  /** Takes every turn, from caches that hold only what is shared. */
  write(work: Work): Promise<{ time: Timing; written: number[][][] }>;
}

export type Engine = ReturnType<typeof startEngine>;

/** A process of its own, so that its memory and processor time are its alone. It loads its model once. */
export function startEngine([command, ...args]: string[], env: Record<string, string> = {}) {
  const child = spawn(command as string, args, { env: { ...process.env, ...env }, stdio: ['pipe', 'pipe', 'inherit'] });
  const ended = once(child, 'close');
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  let pid = 0;
  const ask = (method: keyof Calls) => async (call?: object) => {
    child.stdin.write(`${JSON.stringify({ method, ...call })}\n`);
    const { value, done } = await lines.next();
    if (done) throw new Error(`${command} ${args.join(' ')} ended early.`);
    const reply = JSON.parse(value);
    pid = reply.pid;
    return reply.result;
  };
  const calls: Calls = { describe: ask('describe'), write: ask('write') };
  async function stop() {
    child.stdin.end();
    await ended;
  }
  return { ...calls, peakMb: () => peakMb(pid), stop };
}

/** The other end, for an engine in Node. */
export async function serve(calls: Calls): Promise<void> {
  for await (const line of createInterface({ input: process.stdin })) {
    const call = JSON.parse(line);
    console.log(JSON.stringify({ pid: process.pid, result: await calls[call.method as keyof Calls](call) }));
  }
}

export async function timed(work: () => Promise<unknown>): Promise<Timing> {
  const [start, usage] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(usage);
  return { wall: (performance.now() - start) / 1000, processor: (user + system) / 1e6 };
}
