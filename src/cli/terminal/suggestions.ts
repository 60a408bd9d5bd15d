import { diffArrays } from 'diff';
import type { Tree } from '../../git/index.ts';
import { linesOf } from '../../review/edit/edits.ts';
import type { Suggestion } from '../../review/report.ts';
import { colour, inert } from './output.ts';

const LINES_BEFORE = 2;
const LINES_AFTER = 3;

/** Each suggestion as a coloured hunk, among the lines of the tree. */
export async function hunksOf(suggestions: Suggestion[], tree: Tree): Promise<string[]> {
  const files = new Map<string, string[]>();
  for (const path of new Set(suggestions.map(shownPath))) files.set(path, linesOf((await tree.read(path)) ?? ''));
  return suggestions.flatMap((suggestion) => suggestionLines(suggestion, files.get(shownPath(suggestion)) ?? []));
}

function shownPath({ edit, drift, path }: Suggestion): string {
  return edit?.path ?? drift?.location.path ?? path;
}

function suggestionLines(suggestion: Suggestion, lines: string[]): string[] {
  const { edit, reference, symbol, confidence, detail, drift, range } = suggestion;
  const place = `${shownPath(suggestion)}:${drift?.location.line ?? edit?.line ?? range.startLine}`;
  const note = drift ? drift.kind : `confidence ${confidence.toFixed(2)}`;
  const output = [`${colour.bold(inert(place))} ${colour.cyan(inert(symbol))} ${colour.dim(`(${note})`)}`];
  if (detail) output.push(inert(detail));
  if (edit) {
    const start = edit.line - 1;
    const end = start + edit.deleteLines;
    const marked = (mark: string, some: string[]) => some.map((line) => inert(mark + line.trimEnd()));
    output.push(
      ...marked(' ', lines.slice(Math.max(0, start - LINES_BEFORE), start)),
      ...diffArrays(lines.slice(start, end), linesOf(edit.text)).flatMap(({ added, removed, value }) => {
        if (added) return marked('+', value).map(colour.green);
        return removed ? marked('-', value).map(colour.red) : marked(' ', value);
      }),
      ...marked(' ', lines.slice(end, end + LINES_AFTER)),
    );
  } else if (drift) {
    const { line, column, length } = drift.location;
    const text = (lines[line - 1] ?? '').trimEnd();
    output.push(
      inert(` ${text}`),
      ` ${text.slice(0, column - 1).replace(/[^\t]/g, ' ')}${colour.red('^'.repeat(length))}`,
    );
  }
  if (drift?.cause && drift.cause.path !== drift.location.path)
    output.push(colour.dim(inert(`Caused by ${drift.cause.path}:${drift.cause.line}`)));
  if (reference) {
    const where = [reference.repository ?? [], reference.path, reference.commit.slice(0, 7)].flat().join(', ');
    output.push(colour.dim(inert(`Drew on ${reference.symbol} (${where})`)));
  }
  return [...output, ''];
}
