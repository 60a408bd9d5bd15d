import type { CodeSymbol } from '../../languages/index.ts';
import type { SourceFile } from '../change/read-files.ts';

/** Code of up to this many characters is shown whole. */
export const MAX_WHOLE_CODE = 6000;
/** Of longer code, this much of its start, and this much of its exits. */
const START = 3000;
const EXITS = 1500;
const MAX_EXIT_LINE = 200;
const EXIT = /^\W*(?:return|yield|raise|throw|revert|panic|bail)\b/i;

/** Stands on a line of its own for lines that are left out. */
export const GAP = '⋮';

export function codeToShow(file: SourceFile, { code, range, kind }: CodeSymbol): string {
  if (code.length <= MAX_WHOLE_CODE) return code;
  // The parser keeps only the start of very long code. A type's exits are those of its members, and say nothing of it.
  const isType = ['class', 'interface', 'contract', 'library', 'module', 'enum', 'type'].includes(kind);
  const whole = file.text.split(/\r?\n/, range.endLine).slice(range.startLine - 1);
  return excerptOf(code, isType ? [] : whole);
}

/** Short code as it is. Of long code, its start, and those of the later `lines` that leave it, with the last few. */
export function excerptOf(code: string, lines = code.split('\n')): string {
  if (code.length <= MAX_WHOLE_CODE) return code;
  const start = code.slice(0, START).replace(/\n[^\n]*$/, '');
  const later = lines.slice(start.split('\n').length);
  const shown = new Set<number>();
  let room = EXITS;
  // From the end, where the usual way out is. The line above an exit tends to hold its condition.
  for (let at = later.length - 1; at >= 0 && room > 0; at--) {
    if (at < later.length - 5 && !EXIT.test(later[at] ?? '') && !EXIT.test(later[at + 1] ?? '')) continue;
    shown.add(at);
    room -= Math.min(later[at]?.length ?? 0, MAX_EXIT_LINE) + 1;
  }
  const exits = [...shown]
    .reverse()
    .flatMap((at) => [...(shown.has(at - 1) ? [] : [GAP]), later[at]?.slice(0, MAX_EXIT_LINE) ?? '']);
  return [start, ...(exits.length > 0 ? exits : [GAP])].join('\n');
}
