import type { Progress } from '../../../model-runner/protocol.ts';

const BAR_WIDTH = 24;
/** Steps that end sooner than this are not worth showing. */
const QUIET_MS = 1000;
const REDRAW_MS = 100;
const LOG_EVERY_MS = 5000;

/** Shows slow steps on stderr: a bar on a terminal, a line now and then in a log. */
export function progressReporter() {
  const { stderr } = process;
  let next = Date.now() + QUIET_MS;
  let drawn = false;
  const clear = () => {
    if (drawn) stderr.write('\r\x1b[K');
    drawn = false;
  };
  let start = { label: '', done: 0, time: 0 };
  const onProgress = ({ label, done, total }: Progress) => {
    if (done >= total) return clear();
    if (label !== start.label || done < start.done) start = { label, done, time: Date.now() };
    if (Date.now() < next) return;
    next = Date.now() + (stderr.isTTY ? REDRAW_MS : LOG_EVERY_MS);
    const filled = Math.round((BAR_WIDTH * done) / total);
    const left = done > start.done ? timeLeft(((Date.now() - start.time) * (total - done)) / (done - start.done)) : '';
    const line = `${label} [${'#'.repeat(filled).padEnd(BAR_WIDTH, '-')}] ${Math.floor((100 * done) / total)}%${left}`;
    drawn = stderr.isTTY;
    stderr.write(drawn ? `\r\x1b[K${line.slice(0, stderr.columns - 1)}` : `${line}\n`);
  };
  const onNotice = (text: string) => {
    clear();
    stderr.write(`${text}\n`);
  };
  return { onProgress, onNotice, clear };
}

function timeLeft(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  return `, about ${seconds < 90 ? `${seconds} s` : `${Math.round(seconds / 60)} min`} left`;
}
