import type { Suggestion } from '../../review/index.ts';
import { colour, inert } from './output.ts';

const LINES_BEFORE = 2;
const LINES_AFTER = 3;

/** One suggestion as a coloured hunk. `lines` are those of the file that its edit is to. */
export function suggestionLines(suggestion: Suggestion, lines: string[]): string[] {
  const { edit, reference, symbol, confidence, detail } = suggestion;
  const place = edit
    ? `${edit.path ?? suggestion.path}:${edit.line}`
    : `${suggestion.path}:${suggestion.range.startLine}`;
  const output = [
    `${colour.bold(inert(place))} ${colour.cyan(inert(symbol))} ${colour.dim(`(confidence ${confidence.toFixed(2)})`)}`,
  ];
  if (detail) output.push(inert(detail));
  if (edit) {
    const start = edit.line - 1;
    const end = start + edit.deleteLines;
    const marked = (mark: string, some: string[]) => some.map((line) => inert(mark + line.trimEnd()));
    output.push(
      ...marked(' ', lines.slice(Math.max(0, start - LINES_BEFORE), start)),
      ...marked('-', lines.slice(start, end)).map(colour.red),
      ...marked('+', edit.text.replace(/\n$/, '').split('\n')).map(colour.green),
      ...marked(' ', lines.slice(end, end + LINES_AFTER)),
    );
  }
  if (reference)
    output.push(colour.dim(inert(`Drew on ${reference.symbol} (${reference.path}, ${reference.commit.slice(0, 7)})`)));
  return [...output, ''];
}
