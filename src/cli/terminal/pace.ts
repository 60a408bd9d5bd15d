import type { Progress } from '../../../model-runner/protocol.ts';

/** The longest symbols are written first, so the pace of the last few minutes says more than that of the whole. */
const WINDOW_MS = 180_000;
/** A stretch that lasts this long, and is this many times slower than all before it, is where the cache ran out. */
const SLOWED = { milliseconds: 2000, times: 8 };
/** One that did less than this share of the work is a pause, as when a downloaded file is checked, and has no pace. */
const PAUSED_SHARE = 0.001;

/** How fast one step goes. */
export class Pace {
  #marks: { done: number; time: number }[] = [];

  /** In milliseconds, or null until the step has moved. */
  timeLeft({ done, total }: Omit<Progress, 'label'>, time: number): number | null {
    const now = { done, time };
    const [first = now] = this.#marks;
    const last = this.#marks.at(-1) ?? now;
    const cost = (from: typeof now, to: typeof now) => (to.time - from.time) / (to.done - from.done);
    if (done < last.done) this.#marks = [];
    else if (time - last.time > SLOWED.milliseconds && cost(last, now) > SLOWED.times * cost(first, last))
      this.#marks = done - last.done < PAUSED_SHARE * total ? [] : [last];
    if (this.#marks.at(-1)?.done !== done) this.#marks.push(now);
    while (this.#marks.length > 2 && (this.#marks[1]?.time ?? time) < time - WINDOW_MS) this.#marks.shift();
    const [start = now] = this.#marks;
    return done > start.done ? cost(start, now) * (total - done) : null;
  }
}
