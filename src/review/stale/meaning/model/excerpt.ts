import { diffArrays } from 'diff';
import { contentWords } from '../../../../text/index.ts';
import { GAP } from '../../../write/excerpt.ts';
import type { Note, Versions } from '../notes.ts';

/** In characters. Shorter code is shown whole, and of longer code its head and the lines around each change. */
const WHOLE = 500;
const CONTEXT_LINES = 2;
/** The model's time goes with this, and a small model loses its way in more. */
const MAX_DIFF = 2000;

interface Line {
  mark: ' ' | '-' | '+';
  text: string;
  /** In the new version. For a line that went, the one that now stands there. */
  line: number;
}

/** As much of a note's code as the model reads. */
export interface Excerpt {
  language: string;
  /** Null without an old version. */
  before: string | null;
  after: string;
  diff: string;
  changed: Line[];
  /** Of the whole code, shown or not. */
  words: Record<'before' | 'after', Set<string>>;
}

/** Null when there is too much to read. */
export function excerptOf({ before, after }: Versions): Excerpt | null {
  const lines = diffOf(linesOf(before ?? after), linesOf(after));
  const isChanged = ({ mark }: Line) => mark !== ' ';
  const isWhole = !before || lines.reduce((sum, { text }) => sum + text.length, 0) <= WHOLE;
  const head = lines.findIndex(({ text }) => text.includes(after.symbol?.name ?? ''));
  const isShown = (at: number) =>
    isWhole || at === head || lines.slice(Math.max(0, at - CONTEXT_LINES), at + CONTEXT_LINES + 1).some(isChanged);
  const shown = lines.flatMap((line, at): Line[] => {
    if (isShown(at)) return [line];
    return at > 0 && isShown(at - 1) ? [{ ...line, text: GAP }] : [];
  });
  const without = (other: Line['mark']) => shown.flatMap(({ mark, text }) => (mark === other ? [] : text)).join('\n');
  const diff = shown.map(({ mark, text }) => mark + text).join('\n');
  if (diff.length > MAX_DIFF) return null;
  const language = after.view.file.language.id;
  const words = { before: contentWords((before ?? after).code), after: contentWords(after.code) };
  const changed = lines.filter(isChanged);
  return { language, before: before && without('+'), after: without('-'), diff, changed, words };
}

function linesOf({ code, firstLine }: Note): Line[] {
  const indent = /^[ \t]*(?=\S)/m.exec(code)?.[0] ?? '';
  return code.split('\n').flatMap((written, at) => {
    const text = (written.startsWith(indent) ? written.slice(indent.length) : written).trimEnd();
    return text ? { mark: ' ', text, line: firstLine + at } : [];
  });
}

function diffOf(old: Line[], now: Line[]): Line[] {
  let read = 0;
  return diffArrays(old, now, { comparator: (a, b) => a.text.trim() === b.text.trim() }).flatMap((part): Line[] => {
    const line = (now[read] ?? now.at(-1))?.line ?? 1;
    if (part.removed) return part.value.map(({ text }) => ({ mark: '-', text, line }));
    read += part.count;
    return now.slice(read - part.count, read).map((kept) => ({ ...kept, mark: part.added ? '+' : ' ' }));
  });
}
