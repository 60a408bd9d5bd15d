import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { UserError } from '../errors.ts';
import type { FileDetails } from './details.ts';
import { allowanceMs, MAX_FILE_LENGTH, stallMs } from './limits.ts';
import { endsLinesInCr } from './lines.ts';
import type { WorkerSetup } from './progress.ts';
import type { ParsedFile, UnparsedFile } from './symbol.ts';
import type { ParseReply, ParseRequest } from './worker.ts';

const WATCH_INTERVAL_MS = 50;

type Outcome<Result> = ParseReply<Result> | { timedOut: true };

/** Parses files one at a time in a worker thread, which is replaced when a file hangs or crashes it. */
export class SourceParser {
  #thread: ParserThread | null = null;
  #queue: Promise<unknown> = Promise.resolve();

  /** `path` must belong to a language, and `text` must have no byte order mark. Calls may overlap. */
  async parse(path: string, text: string): Promise<ParsedFile | UnparsedFile> {
    if (endsLinesInCr(text)) {
      const detail = 'Its lines end in a lone CR, which git takes for no line break. Save it with LF or CRLF endings.';
      return { path, skipped: 'syntax-error', detail };
    }
    return this.#ask<ParsedFile | UnparsedFile>({ path, text });
  }

  /** The file's values, and a closer reading of the symbols with these keys. Null if it cannot be parsed. */
  async details(path: string, text: string, keys: string[]): Promise<FileDetails | null> {
    const parsed = await this.#ask<ParsedFile>({ path, text, detailed: keys });
    return 'skipped' in parsed ? null : (parsed.details ?? null);
  }

  /** One plain line for each of a symbol's `embeddedSql` strings; empty where it is not SQL after all. */
  async describeSql(texts: string[]): Promise<string[]> {
    const lines = await Promise.all(
      texts.map((text) => this.#ask<string>({ path: 'snippet.sql', text, describe: true })),
    );
    return lines.map((line) => (typeof line === 'string' ? line : ''));
  }

  async #ask<Result>(request: ParseRequest): Promise<Result | UnparsedFile> {
    const { path, text } = request;
    if (text.length > MAX_FILE_LENGTH) {
      const detail = `It is longer than ${MAX_FILE_LENGTH.toLocaleString('en')} characters.`;
      return { path, skipped: 'too-large', detail };
    }
    const result = this.#queue.then(() => this.#parseNow<Result>(request));
    this.#queue = result.catch(() => {});
    return result;
  }

  /** Finishes the files already given, then stops the worker. A later `parse` starts another. */
  async close(): Promise<void> {
    this.#queue = this.#queue.then(() => this.#stop());
    await this.#queue;
  }

  async #parseNow<Result>(request: ParseRequest): Promise<Result | UnparsedFile> {
    const { path } = request;
    this.#thread ??= new ParserThread();
    const outcome = await this.#thread.run<Result>(request);
    if ('result' in outcome) return outcome.result;
    // WebAssembly that has aborted once stays broken, for every grammar.
    await this.#stop();
    if ('cannotLoad' in outcome) {
      throw new UserError(
        `The parser for ${path} could not be loaded: ${outcome.cannotLoad}.`,
        'Install docwren again, or run `npm run build` in a checkout.',
      );
    }
    return 'crashed' in outcome
      ? { path, skipped: 'syntax-error', detail: `The parser gave up: ${outcome.crashed}` }
      : { path, skipped: 'too-slow', detail: 'Parsing it took far longer than code of its size should.' };
  }

  async #stop(): Promise<void> {
    const thread = this.#thread;
    this.#thread = null;
    await thread?.stop();
  }
}

class ParserThread {
  readonly #progress = new Int32Array(new SharedArrayBuffer(4));
  readonly #worker: Worker;
  #settle: (outcome: Outcome<unknown>) => void = () => {};

  constructor() {
    const workerData: WorkerSetup = { progress: this.#progress };
    const script = createRequire(import.meta.url).resolve('#root/dist/src/languages/worker.js');
    // A file's tree lives until its parse ends. With room to die young, a large one is not copied from heap to heap.
    const resourceLimits = { maxYoungGenerationSizeMb: 192 };
    this.#worker = new Worker(script, { workerData, resourceLimits, execArgv: [] });
    this.#worker.on('message', (reply: ParseReply) => this.#settle(reply));
    this.#worker.on('error', ({ message }: Error) =>
      this.#settle(Atomics.load(this.#progress, 0) === 0 ? { cannotLoad: message } : { crashed: message }),
    );
    this.#worker.on('exit', () => this.#settle({ crashed: 'its thread ended' }));
    // The watch timer keeps the process alive during a parse; an idle parser must not.
    this.#worker.unref();
  }

  run<Result>(request: ParseRequest): Promise<Outcome<Result>> {
    Atomics.store(this.#progress, 0, 0);
    const overdue = watchProgress(this.#progress, request.text.length);
    return new Promise((resolve) => {
      const timer = setInterval(() => overdue() && this.#settle({ timedOut: true }), WATCH_INTERVAL_MS);
      this.#settle = (outcome) => {
        clearInterval(timer);
        resolve(outcome as Outcome<Result>);
      };
      this.#worker.postMessage(request);
    });
  }

  async stop(): Promise<void> {
    await this.#worker.terminate();
  }
}

/**
 * Returns a check to be called at every watch interval. An interval is charged for no more than the processor time
 * that this process got in it, so neither a busy machine nor a blocked main thread runs the clock down.
 */
function watchProgress(progress: Int32Array, length: number): () => boolean {
  let processor = processorMs();
  let seen = 0;
  let spent = 0;
  let stalled = 0;
  return () => {
    const now = processorMs();
    const charge = Math.min(now - processor, WATCH_INTERVAL_MS);
    processor = now;
    const count = Atomics.load(progress, 0);
    if (count === 0) return false;
    spent += charge;
    // A parser that reports nothing beyond its start is held to the allowance alone.
    stalled = count === seen && count > 1 ? stalled + charge : 0;
    seen = count;
    return spent > allowanceMs(length, count) || stalled > stallMs(length);
  };
}

function processorMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}
