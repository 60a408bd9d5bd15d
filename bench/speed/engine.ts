import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { WriteTask } from '../../model-runner/protocol.ts';
import type { Timing } from './figures.ts';
import { peakMb } from './proc.ts';

/** One function: its prompt, and how many tokens to choose after it. */
export interface Job {
  task: WriteTask;
  prompt: number[];
  length: number;
}

/** What each program in engines/ answers: a call and its result are each a line of JSON. */
export interface Calls {
  /** What it runs on. */
  describe(): Promise<string>;
  /** Summarises every function, from empty caches but for what all prompts share. */
  write(call: { jobs: Job[]; settings?: object }): Promise<{ time: Timing; written: number[][] }>;
  /** Reads the prompts, and then has them all choose `steps` tokens together. */
  phases(call: { prompts: number[][]; steps: number; settings?: object }): Promise<{ read: Timing; steps: Timing }>;
}

/** A process of its own, so that its memory and processor time are its alone. It loads its model once. */
export function startEngine([command, ...args]: string[], env: Record<string, string> = {}) {
  const child = spawn(command as string, args, { env: { ...process.env, ...env }, stdio: ['pipe', 'pipe', 'inherit'] });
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
  const calls: Calls = { describe: ask('describe'), write: ask('write'), phases: ask('phases') };
  return { ...calls, peakMb: () => peakMb(pid), stop: () => child.stdin.end() };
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
