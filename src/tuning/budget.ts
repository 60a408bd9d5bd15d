import { UserError } from '../errors.ts';

export interface Interruptions {
  /** Stops the run, which can then be resumed. */
  signal?: AbortSignal;
  /** Resolves once no more urgent work is waiting. */
  giveWay?(): Promise<void>;
}

/** The time that one sitting may take, in seconds. */
export class Budget {
  readonly seconds: number;
  #start = performance.now();

  constructor(
    readonly minutes: number,
    readonly interruptions: Interruptions,
  ) {
    this.seconds = minutes * 60;
  }

  get spent(): number {
    return (performance.now() - this.#start) / 1000;
  }

  get left(): number {
    return this.seconds - this.spent;
  }

  /** Stops the clock for what is not the run's own work: downloads, and waiting for others. */
  async apart<T>(work: () => Promise<T>): Promise<T> {
    const start = performance.now();
    return work().finally(() => {
      this.#start += performance.now() - start;
    });
  }

  /** Called between pieces of work. Throws unless that many seconds are left. */
  async proceed(doing: string, needed = 0): Promise<void> {
    const { signal, giveWay } = this.interruptions;
    if (giveWay) await this.apart(giveWay);
    signal?.throwIfAborted();
    if (this.left > needed) return;
    throw new UserError(
      `A budget of ${this.minutes} minutes leaves no time to ${doing}, so the model in use stays in use.`,
      'The work so far is saved: train again, with more minutes.',
    );
  }
}
