import { createInterface } from 'node:readline';
import type { Progress } from '../../../model-runner/protocol.ts';
import { inert } from '../terminal/output.ts';
import { progressReporter } from '../terminal/progress.ts';

/** A shorter wait is not worth a word. */
const PATIENCE_MS = 300;

/** Questions and answers, a line at a time, on a terminal or through a pipe; and the waits between them. */
export class Dialogue {
  /** Whether the user has pressed Ctrl-C or Ctrl-D, or typed `q` during a wait. */
  isStopped = false;
  isInterrupted = false;
  readonly #isTerminal = process.stdin.isTTY === true && process.stdout.isTTY === true;
  readonly #lines = createInterface({
    input: process.stdin,
    output: process.stdout,
    terminal: this.#isTerminal,
    prompt: '',
    historySize: 0,
  });
  readonly #answers: string[] = [];
  readonly #bars = progressReporter();
  readonly #notices: string[] = [];
  #state: 'asking' | 'waiting' | null = null;
  #isClosed = false;
  #wake = () => {};

  /** Draws nothing over a question. Writing goes two symbols at a time, so its bar would say nothing. */
  readonly reporter = {
    clear: this.#bars.clear,
    onProgress: (progress: Progress) => {
      if (this.#state === 'waiting' && progress.label !== 'Writing') this.#bars.onProgress(progress);
    },
    onNotice: (text: string) => {
      if (this.#state === 'waiting') this.#bars.onNotice(text);
      else this.#notices.push(text);
    },
  };

  constructor() {
    this.#lines.on('line', (line) => {
      // What is typed while the model works must not answer for a comment that has not been seen.
      if (this.#state === 'asking' || !process.stdin.isTTY) this.#answers.push(line);
      else if (line.trim().toLowerCase() === 'q') this.close();
      if (this.#state !== 'asking') return;
      this.#state = null;
      this.#lines.setPrompt('');
      this.#wake();
    });
    this.#lines.on('SIGINT', () => {
      this.isInterrupted = true;
      this.close();
    });
    this.#lines.on('close', () => {
      this.#isClosed = true;
      // A pipe may end long before its answers are needed.
      this.isStopped = process.stdin.isTTY === true;
      if (this.isStopped || this.#state === 'asking') this.#wake();
    });
  }

  /** Null when no more answers will come. A terminal puts `given` in the line; elsewhere an empty line stands for it. */
  async ask(question: string, given = ''): Promise<string | null> {
    const isEditable = this.#isTerminal && process.env.TERM !== 'dumb';
    const prompt = isEditable || !given ? question : `${question}[${inert(given)}] `;
    if (this.#isClosed) process.stdout.write(prompt);
    else {
      this.#lines.setPrompt(prompt);
      this.#lines.prompt(true);
      if (isEditable) this.#lines.write(inert(given));
    }
    this.#state = 'asking';
    if (this.#answers.length === 0 && !this.#isClosed) await this.#woken();
    this.#state = null;
    const answer = this.#answers.shift() ?? null;
    if (answer === null || !process.stdin.isTTY) process.stdout.write('\n');
    return answer === '' && !isEditable ? given : answer;
  }

  /** The result of the work, or null if the user stops first. */
  async waitFor<T>(work: Promise<T>): Promise<T | null> {
    this.#state = 'waiting';
    for (const text of this.#notices.splice(0)) this.#bars.onNotice(text);
    const step = { label: 'Waiting for the model', done: 0, total: Number.POSITIVE_INFINITY };
    const timer = setTimeout(this.#bars.onProgress, PATIENCE_MS, step);
    try {
      return await Promise.race([this.isStopped ? null : this.#woken(), work]);
    } finally {
      this.#state = null;
      clearTimeout(timer);
      this.#bars.clear();
    }
  }

  close(): void {
    this.#lines.close();
  }

  #woken(): Promise<null> {
    return new Promise((resolve) => {
      this.#wake = () => resolve(null);
    });
  }
}
