import type { CommentFormat, DocEntry } from '../types.ts';
import { disarm, firstLineExtra, margin } from './frame.ts';
import { printable, proseWords } from './prose.ts';

const TAB_COLUMNS = 4;
/** Deep indentation must not squeeze the text down to a word a line. */
const NARROWEST = 30;

/** How wide text is, with a tab as four columns. */
export const columns = (text: string): number => text.replaceAll('\t', ' '.repeat(TAB_COLUMNS)).length;

/** The lines inside a comment, as a style's writer fills them. */
export class Page {
  readonly lines: string[] = [];
  readonly format: CommentFormat;
  readonly #room: number;

  constructor(format: CommentFormat, indent: string) {
    this.format = format;
    this.#room = Math.max(NARROWEST, format.width - columns(indent) - margin(format).length);
  }

  get hanging(): string {
    return ' '.repeat(this.format.hangingIndent);
  }

  /** Adds a line of markup as it is. */
  line(text: string): void {
    this.lines.push(disarm(text, this.format));
  }

  /** Leaves a line empty, unless nothing stands above it. */
  gap(): void {
    if (this.lines.at(-1)) this.lines.push('');
  }

  /** Adds `lead` and then wrapped prose, whose later lines begin with `hanging`. */
  paragraph(lead: string, prose: string, hanging = '', tail = ''): void {
    const words = proseWords(prose, this.format.style, lead.trim() === '').map((word) => disarm(word, this.format));
    let room = this.#room - (this.lines.length === 0 ? firstLineExtra(this.format) : 0);
    let line = disarm(lead, this.format) + (words.shift() ?? '');
    for (const [index, word] of words.entries()) {
      if (line.length + 1 + word.length + (index === words.length - 1 ? tail.length : 0) <= room) line += ` ${word}`;
      else {
        this.lines.push(line);
        line = hanging + word;
        room = this.#room;
      }
    }
    this.lines.push(line.trimEnd() + tail);
  }

  /** An entry's type, where this format repeats types. */
  typeOf(entry: DocEntry): string | null {
    return this.format.types ? entry.type : null;
  }
}

/** An entry whose texts are each on one line, and whose description is empty unless it holds a word. */
export function tidyEntry(entry: DocEntry): DocEntry {
  const tidy = (text: string | null) => printable(text ?? '') || null;
  return {
    ...entry,
    name: tidy(entry.name),
    type: tidy(entry.type),
    description: tidyProse(entry.description),
    fields: entry.fields?.map(tidyEntry),
  };
}

export const tidyProse = (text: string): string =>
  /[\p{L}\p{N}]/u.test(text) ? printable(text).replace(/^[,; ]+/, '') : '';

export const described = (entries: DocEntry[]): DocEntry[] => entries.filter((entry) => entry.description);

export const named = (entries: DocEntry[]): DocEntry[] => entries.filter((entry) => entry.name);

/** For linters that accept a whole list or none. */
export const allOrNone = (entries: DocEntry[]): DocEntry[] =>
  entries.every((entry) => entry.description) ? entries : [];

/** For tools that match entries by position. */
export function untilFirstGap(entries: DocEntry[], isGap = (entry: DocEntry) => !entry.description): DocEntry[] {
  const gap = entries.findIndex(isGap);
  return gap < 0 ? entries : entries.slice(0, gap);
}

/** The described exceptions, each with its type. */
export function exceptions(entries: DocEntry[]): (DocEntry & { type: string })[] {
  return described(entries).flatMap((entry) => {
    const type = entry.type ?? entry.name;
    return type ? [{ ...entry, type }] : [];
  });
}
