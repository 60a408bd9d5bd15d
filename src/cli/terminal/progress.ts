import type { Progress } from '../../../model-runner/protocol.ts';
import { Pace } from './pace.ts';

const BAR_WIDTH = 24;
/** Steps that end sooner than this are not worth showing. */
const QUIET_MS = 1000;
const REDRAW_MS = 100;
const LOG_EVERY_MS = 5000;

/** Shows slow steps on stderr: a bar on a terminal, a line now and then in a log. A step of no known size has no bar. */
export function progressReporter() {
  const { stderr } = process;
  /** Those that have not ended, the latest last. A model that loads for the first batch is one step within another. */
  const steps = new Map<string, { line: string; pace: Pace }>();
  let next = Date.now() + QUIET_MS;
  let timer: NodeJS.Timeout | undefined;
  let drawn = false;
  const erase = () => {
    if (drawn) stderr.write('\r\x1b[K');
    drawn = false;
  };
  const draw = () => {
    clearTimeout(timer);
    const line = [...steps.values()].at(-1)?.line;
    if (!line) return;
    if (Date.now() < next) timer = setTimeout(draw, next - Date.now()).unref();
    else {
      next = Date.now() + (stderr.isTTY ? REDRAW_MS : LOG_EVERY_MS);
      drawn = stderr.isTTY;
      stderr.write(drawn ? `\r\x1b[K${line.slice(0, (stderr.columns || 80) - 1)}` : `${line}\n`);
    }
  };
  const onProgress = (progress: Progress) => {
    const { label, done, total } = progress;
    const pace = steps.get(label)?.pace ?? new Pace();
    steps.delete(label);
    if (done < total) steps.set(label, { pace, line: lineOf(progress, pace.timeLeft(progress, Date.now())) });
    else erase();
    draw();
  };
  const onNotice = (text: string) => {
    erase();
    stderr.write(`${text}\n`);
    if (stderr.isTTY) draw();
  };
  const clear = () => {
    steps.clear();
    erase();
  };
  return { onProgress, onNotice, clear };
}

function lineOf({ label, done, total }: Progress, milliseconds: number | null): string {
  if (!Number.isFinite(total)) return `${label}…`;
  const bar = '#'.repeat(Math.round((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, '-');
  const line = `${label} [${bar}] ${Math.floor((100 * done) / total)}%`;
  if (milliseconds === null) return line;
  const seconds = Math.ceil(milliseconds / 1000);
  return `${line}, about ${seconds < 90 ? `${seconds} s` : `${Math.round(seconds / 60)} min`} left`;
}
