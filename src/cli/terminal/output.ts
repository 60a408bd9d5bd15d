import pc from 'picocolors';
import { groupBy } from '../../review/group-by.ts';
import type { Skipped } from '../../review/report.ts';

export { counted } from '../../review/counted.ts';

/** picocolors would colour a pipe whenever CI is set. */
export const colour = pc.createColors(pc.isColorSupported && (process.stdout.isTTY || !!process.env.FORCE_COLOR));

/** Reasons for which the user may want to mend a file, so each is shown by name. */
const NOTEWORTHY = ['too-large', 'too-deep', 'too-slow', 'too-many', 'syntax-error', 'not-utf8'];

/** Repository text, with nothing left in it that a terminal would obey. */
export function inert(text: string): string {
  return text.replace(/(?!\t)\p{Cc}/gu, '\uFFFD');
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

export function printLines(lines: string[]): void {
  process.stdout.write(lines.map((line) => `${line}\n`).join(''));
}

export function skippedLines(skipped: Skipped[]): string[] {
  const named = skipped
    .filter(({ reason }) => NOTEWORTHY.includes(reason))
    .map(({ path, symbol, reason, detail }) =>
      colour.yellow(inert(`Skipped ${path}${symbol ? ` ${symbol}` : ''}: ${reason}. ${detail ?? ''}`.trim())),
    );
  const others = groupBy(
    skipped.filter(({ reason }) => !NOTEWORTHY.includes(reason)),
    ({ reason }) => reason,
  );
  const tally = [...others].map(([reason, group]) => `${group.length} ${reason}`).join(', ');
  return tally ? [...named, colour.dim(`Skipped: ${tally}.`)] : named;
}
