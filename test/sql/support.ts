import { type Attributes, Tree } from '../../src/git/index.ts';
import { loadPostgresParser } from '../../src/languages/sql/facts/analyser.ts';
import { parseSql } from '../../src/languages/sql/parse.ts';
import type { CodeSymbol, Edit, ParsedFile } from '../../src/languages/symbol.ts';

await loadPostgresParser();

export function parse(text: string, path = 'db/report.sql'): ParsedFile {
  return parseSql(path, text);
}

/** The one symbol of a text. */
export function only(text: string): CodeSymbol {
  const [symbol, ...others] = parse(text).symbols;
  if (!symbol || others.length > 0) throw new Error(`Expected one symbol, found ${parse(text).symbols.length}`);
  return symbol;
}

export function apply(text: string, edits: Edit[]): string {
  const lines = text.split(/(?<=\n)/);
  const ordered = edits.toSorted((a, b) => a.line - b.line || a.deleteLines - b.deleteLines);
  for (const edit of ordered.toReversed()) lines.splice(edit.line - 1, edit.deleteLines, edit.text);
  return lines.join('');
}

/** `text` with `comment` in every empty slot. */
export function documented(text: string, comment = '-- Says what it does.'): string {
  const edits = parse(text).symbols.flatMap(({ doc, slot }) => {
    if (doc || !slot) return [];
    const above = slot.above === undefined ? '' : `${slot.above}\n`;
    return { line: slot.line, deleteLines: 0, text: `${above}${slot.indent}${comment}\n` };
  });
  return apply(text, edits);
}

export class MemoryTree extends Tree {
  constructor(private readonly files: Record<string, string>) {
    super();
  }

  async paths(): Promise<string[]> {
    return Object.keys(this.files);
  }

  async size(path: string): Promise<number | null> {
    return (await this.bytes(path))?.length ?? null;
  }

  async bytes(path: string): Promise<Buffer | null> {
    const text = this.files[path];
    return text === undefined ? null : Buffer.from(text);
  }

  async attributes(): Promise<Attributes> {
    return new Map();
  }
}
