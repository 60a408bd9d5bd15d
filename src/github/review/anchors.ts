import { linesOf, type Suggestion } from '../../review/index.ts';
import { type DiffLine, diffLines } from './hunks.ts';

type Edit = NonNullable<Suggestion['edit']>;
type LineRange = Suggestion['range'];

export interface Anchor extends LineRange {
  /** What a suggestion block puts in place of the anchored lines. Null when applying one would not be safe. */
  replacement: string[] | null;
}

type Replacing = LineRange & { replacement: string[] };

const BOM = '\uFEFF';

/** Finds the places in one file's diff where GitHub both takes a comment and applies it correctly. */
export class FileAnchors {
  readonly #diff: Map<number, DiffLine>;
  readonly #lines: string[];
  readonly #hasBom: boolean;
  readonly #endsOpen: boolean;
  readonly #mixesEndings: boolean;
  /** Suggestions that overlap cannot be applied together. */
  readonly #taken = new Set<number>();

  /** `text` keeps its byte order mark. */
  constructor(text: string, patch: string) {
    this.#diff = diffLines(patch);
    this.#hasBom = text.startsWith(BOM);
    this.#lines = bareLines(this.#hasBom ? text.slice(1) : text);
    this.#endsOpen = !text.endsWith('\n');
    this.#mixesEndings = new Set(text.match(/\r\n|\r|\n/g)).size > 1;
  }

  /** Null when the edit lies outside the diff. `symbol` is given when the symbol is in this file. */
  forEdit(edit: Edit, symbol: LineRange | null): Anchor | null {
    const choices = this.#choices(edit, symbol).filter((choice) => this.#isFree(choice));
    const anchor = choices.find((choice) => !this.#isDelicate(choice)) ?? choices[0];
    if (!anchor) return null;
    for (let line = anchor.startLine; line <= anchor.endLine; line++) this.#taken.add(line);
    // Applying a suggestion to such a file can rewrite every line's ending.
    if (this.#mixesEndings) return { ...anchor, replacement: null };
    if (!this.#hasBom || anchor.startLine > 1) return anchor;
    // To GitHub's diff the mark is part of line 1, and the block replaces all of that line.
    const [first, ...rest] = anchor.replacement;
    return { ...anchor, replacement: first === undefined ? null : [BOM + first, ...rest] };
  }

  /** For a remark with no edit: the symbol's first changed line. */
  forRemark({ startLine, endLine }: LineRange): Anchor | null {
    for (let line = startLine; line <= endLine; line++) {
      if (this.#diff.get(line)?.isAdded) return { startLine: line, endLine: line, replacement: null };
    }
    return null;
  }

  /** For a remark on one line: that line, or the nearest that the diff shows. Null when none is within `reach`. */
  forLine(line: number, reach: number): Anchor | null {
    for (let distance = 0; distance <= reach; distance++) {
      const found = [line + distance, line - distance].find((near) => this.#diff.has(near));
      if (found) return { startLine: found, endLine: found, replacement: null };
    }
    return null;
  }

  /** The narrowest ranges that can carry the edit, best first. */
  #choices(edit: Edit, symbol: LineRange | null): Replacing[] {
    const removed = this.#lines.slice(edit.line - 1, edit.line - 1 + edit.deleteLines);
    const added = bareLines(edit.text);
    const sameAtStart = commonStart(removed, added);
    const sameAtEnd = commonStart(removed.slice(sameAtStart).reverse(), added.slice(sameAtStart).reverse());
    const replacement = added.slice(sameAtStart, added.length - sameAtEnd);
    const startLine = edit.line + sameAtStart;
    const endLine = edit.line + removed.length - sameAtEnd - 1;
    if (startLine <= endLine) return [{ startLine, endLine, replacement }];

    // A block can only replace, so an insertion repeats a neighbour: by preference one of the symbol's own lines.
    const neighbour = (line: number) => this.#lines[line - 1] ?? '';
    const above = { startLine: endLine, endLine, replacement: [neighbour(endLine), ...replacement] };
    const below = { startLine, endLine: startLine, replacement: [...replacement, neighbour(startLine)] };
    return symbol && startLine <= symbol.startLine ? [below, above] : [above, below];
  }

  #isFree({ startLine, endLine }: LineRange): boolean {
    const stretch = this.#diff.get(startLine)?.stretch;
    for (let line = startLine; line <= endLine; line++) if (this.#taken.has(line)) return false;
    return stretch !== undefined && stretch === this.#diff.get(endLine)?.stretch;
  }

  /** What GitHub does to a byte order mark, or to a last line with no newline, is not documented. */
  #isDelicate({ startLine, endLine }: LineRange): boolean {
    return (this.#hasBom && startLine === 1) || (this.#endsOpen && endLine === this.#lines.length);
  }
}

/** Without their endings: a block is sent with LF, and GitHub supplies the file's own. */
export function bareLines(text: string): string[] {
  return linesOf(text).map((line) => line.replace(/\r?\n$/, ''));
}

function commonStart(a: string[], b: string[]): number {
  const differs = a.findIndex((line, index) => line !== b[index]);
  return differs < 0 ? a.length : differs;
}
