import pc from 'picocolors';
import { inertJson, inertLines } from '../../inert.ts';
import { groupBy } from '../../review/group-by.ts';
import type { Skipped } from '../../review/report.ts';

export { counted } from '../../review/counted.ts';

/** picocolors would colour a pipe whenever CI is set. */
export const colour = pc.createColors(pc.isColorSupported && (process.stdout.isTTY || !!process.env.FORCE_COLOR));

/** Reasons for which the user may want to mend a file, so each is shown by name. */
const NOTEWORTHY = ['too-large', 'too-deep', 'too-slow', 'too-many', 'syntax-error', 'not-utf8'];

// biome-ignore lint/suspicious/noControlCharactersInRegex: it finds the codes that picocolors writes.
const COLOURS = /(\x1b\[(?:1|2|22|3\d)m)/;

/** Repository text as part of one line, with nothing left in it that a terminal would obey. */
export function inert(text: string): string {
  return inertLines(text).replaceAll('\n', '\uFFFD');
}

export function printJson(value: unknown): void {
  process.stdout.write(`${inertJson(JSON.stringify(value, null, 2))}\n`);
}

/** Whatever a caller failed to make inert can do no more than change colour. */
export function printLines(lines: string[]): void {
  const text = lines.map((line) => `${line}\n`).join('');
  const parts = colour.isColorSupported ? text.split(COLOURS) : [text];
  process.stdout.write(parts.map((part, at) => (at % 2 === 0 ? inertLines(part) : part)).join(''));
}

/** A patch applies only with its exact bytes, so it is made inert for a terminal alone. */
export function printPatch(patch: string): void {
  process.stdout.write(process.stdout.isTTY ? inertLines(patch.replaceAll('\r\n', '\n')) : patch);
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
