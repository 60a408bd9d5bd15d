import pc from 'picocolors';
import { inertJson, inertLines } from '../../inert.ts';
import { isUnread } from '../../review/change/unread.ts';
import { groupBy } from '../../review/group-by.ts';
import type { Skipped } from '../../review/report.ts';

export { counted } from '../../review/counted.ts';

/** picocolors would colour a pipe whenever CI is set. */
export const colour = pc.createColors(pc.isColorSupported && (process.stdout.isTTY || !!process.env.FORCE_COLOR));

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

/** Names something that could not be read, with the reason. */
export function unreadLine({ path, symbol, reason, detail = '' }: Skipped): string {
  const what = symbol ? `${path} ${symbol}` : path;
  return (reason === 'partly-read' ? `Partly read ${what}. ${detail}` : `Skipped ${what}: ${reason}. ${detail}`).trim();
}

export function skippedLines(skipped: Skipped[]): string[] {
  const named = skipped.filter(isUnread).map((one) => colour.yellow(inert(unreadLine(one))));
  const tally = tallyOfSkips(skipped);
  return tally ? [...named, colour.dim(`Skipped: ${tally}.`)] : named;
}

/** How many were passed over by choice, for each reason. */
export function tallyOfSkips(skipped: Skipped[]): string {
  const others = groupBy(
    skipped.filter((one) => !isUnread(one)),
    ({ reason }) => reason,
  );
  return [...others].map(([reason, group]) => `${group.length} ${reason}`).join(', ');
}
