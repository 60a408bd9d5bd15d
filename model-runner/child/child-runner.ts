import { type ChildProcess, fork } from 'node:child_process';
import { createRequire } from 'node:module';
import type { Socket } from 'node:net';
import { getPriority, setPriority } from 'node:os';
import { RunnerError } from '../errors.ts';
import { identityOf } from '../identity.ts';
import type {
  Contradiction,
  EmbedRequest,
  JudgeRequest,
  Progress,
  Runner,
  WriteRequest,
  Writing,
} from '../protocol.ts';
import type { Call, ChildMessage } from './messages.ts';

export interface ChildOptions {
  /** docwren's cache folder. Models are prepared under it. */
  home: string;
  /** Laid over this process's environment, for the child. */
  env?: Record<string, string | undefined>;
  onProgress?: (progress: Progress) => void;
  /** Lets the parent have the processor first, where that must answer in time. */
  givesWay?: boolean;
  /** Starts the process at once, to get ready while the caller works. Models still load at the first call. */
  startsEarly?: boolean;
}

interface Waiter {
  resolve(result: unknown): void;
  reject(error: Error): void;
}

const STDERR_KEPT = 2000;

/** These are read from the real environment as a process loads. The first puts the weights in huge pages. */
export const CHILD_ENV = { GLIBC_TUNABLES: 'glibc.malloc.hugetlb=1', ORT_DISABLE_TELEMETRY: '1' };

/** Runs the model in a child process, because inference blocks its thread and can take the whole process down. */
export class ChildRunner implements Runner {
  readonly #options: ChildOptions;
  #child: Child | null = null;
  #identity: Promise<string | null> | undefined;

  constructor(options: ChildOptions) {
    this.#options = options;
    if (options.startsEarly) this.#running();
  }

  async embed(request: EmbedRequest): Promise<Float32Array[]> {
    return request.texts.length === 0 ? [] : this.#running().call({ method: 'embed', request });
  }

  async write(request: WriteRequest): Promise<Writing[]> {
    return request.tasks.length === 0 ? [] : this.#running().call({ method: 'write', request });
  }

  identify(): Promise<string | null> {
    this.#identity ??= identityOf({ ...process.env, ...this.#options.env });
    return this.#identity;
  }

  async judge(request: JudgeRequest): Promise<(Contradiction | null)[]> {
    return request.tasks.length === 0 ? [] : this.#running().call({ method: 'judge', request });
  }

  async close(): Promise<void> {
    await this.#child?.stop();
  }

  #running(): Child {
    if (!this.#child?.alive) this.#child = new Child(this.#options);
    return this.#child;
  }
}

/** One life of the process. */
class Child {
  readonly #process: ChildProcess;
  readonly #waiters = new Map<number, Waiter>();
  readonly #ended: Promise<void>;
  #nextId = 0;
  #stderr = '';
  #stopped = false;

  constructor({ home, env, onProgress, givesWay }: ChildOptions) {
    this.#process = fork(createRequire(import.meta.url).resolve('#root/dist/model-runner/child/main.js'), [home], {
      env: { ...CHILD_ENV, ...process.env, ...env, ORT_DISABLE_TELEMETRY: '1' },
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    if (givesWay && this.#process.pid) lowerPriority(this.#process.pid);
    this.#process.stderr?.on('data', (chunk) => {
      this.#stderr = (this.#stderr + chunk).slice(-STDERR_KEPT);
    });
    this.#process.on('message', (message: ChildMessage) => {
      if (message.type === 'progress') onProgress?.(message.progress);
      else if (message.type === 'result') this.#take(message.id)?.resolve(message.result);
      else this.#take(message.id)?.reject(new RunnerError(message.failure.problem, message.failure.remedy));
    });
    this.#ended = new Promise<string>((resolve) => {
      this.#process.on('error', (error) => resolve(error.message));
      this.#process.on('close', (code, signal) => resolve(signal ?? `exit code ${code}`));
    }).then((cause) => {
      const error = this.#explainEnd(cause);
      this.#stopped = true;
      for (const id of this.#waiters.keys()) this.#take(id)?.reject(error);
    });
    this.#holdParent(false);
  }

  get alive(): boolean {
    return !this.#stopped && this.#process.connected;
  }

  call<T>(call: Call): Promise<T> {
    return new Promise((resolve, reject) => {
      const id = this.#nextId++;
      this.#waiters.set(id, { resolve, reject });
      this.#holdParent(true);
      // A failed send means that the process has died, which `close` reports with its cause.
      this.#process.send({ id, ...call }, () => {});
    });
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    this.#holdParent(true);
    this.#process.kill();
    await this.#ended;
  }

  #take(id: number): Waiter | undefined {
    const waiter = this.#waiters.get(id);
    this.#waiters.delete(id);
    if (this.#waiters.size === 0 && !this.#stopped) this.#holdParent(false);
    return waiter;
  }

  /** An idle runner must not keep its parent from exiting. */
  #holdParent(hold: boolean): void {
    for (const handle of [this.#process, this.#process.channel, this.#process.stderr as Socket | null]) {
      handle?.[hold ? 'ref' : 'unref']();
    }
  }

  #explainEnd(cause: string): RunnerError {
    if (this.#stopped) return new RunnerError('The model runner was closed before it answered.', 'Try again.');
    const lastWords = this.#stderr.split('\n').findLast((line) => /error|what\(\)/i.test(line));
    return new RunnerError(
      `The model runner died (${cause}${lastWords ? `: ${lastWords.trim()}` : ''}).`,
      'If memory ran out, free 1 GB or set `model: 135m` in .github/docwren.yml; then try again.',
    );
  }
}

function lowerPriority(pid: number): void {
  try {
    setPriority(pid, Math.min(getPriority() + 7, 19));
  } catch {
    // A sandbox may forbid it, and the model works all the same.
  }
}
