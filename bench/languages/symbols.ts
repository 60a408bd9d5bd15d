import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type CodeSymbol, languageOf, type SourceComment, SourceParser } from '../../src/languages/index.ts';
import { FolderTree } from '../../training/corpus/package-files.ts';
import type { Exhibit } from './types.ts';

export interface Located extends CodeSymbol {
  path: string;
}

/** Every symbol that docwren sees in an exhibit. */
export async function readSymbols({ root, files }: Pick<Exhibit, 'root' | 'files'>): Promise<Located[]> {
  const parser = new SourceParser();
  const tree = new FolderTree(root);
  const symbols: Located[] = [];
  try {
    for (const path of files) {
      const file = await parser.parse(path, new TextDecoder().decode(await readFile(join(root, path))));
      if (!('symbols' in file)) continue;
      const whole = (await languageOf(path)?.sidecar?.attach(file, tree)) ?? file;
      symbols.push(...whole.symbols.map((symbol) => ({ ...symbol, path })));
    }
  } finally {
    await parser.close();
  }
  return symbols;
}

export function identify({ path, key }: { path: string; key: string }): string {
  return `${path} ${key}`;
}

/** False for a docstring that is a whole body, without which the code would not parse. */
export function isStrippable({ doc, range }: CodeSymbol): boolean {
  return doc !== null && (doc.path !== undefined || doc.endLine !== range.endLine);
}

/** Deletes these symbols' doc comments, but for any that shares a line with code. */
export async function stripComments({ root }: Exhibit, symbols: Located[]): Promise<void> {
  const comments = new Map<string, SourceComment[]>();
  for (const { doc, path } of symbols.filter(isStrippable)) {
    if (!doc) continue;
    const holder = doc.path ?? path;
    comments.set(holder, [...(comments.get(holder) ?? []), doc]);
  }
  for (const [path, docs] of comments) {
    // Latin-1 maps bytes to characters one for one, so every other byte survives.
    const lines = (await readFile(join(root, path), 'latin1')).split(/(?<=\n)/);
    const doomed = new Set<number>();
    for (const { startLine, endLine, text } of docs) {
      const standing = new TextDecoder().decode(Buffer.from(lines.slice(startLine - 1, endLine).join(''), 'latin1'));
      // A dbt description's text is its value, and its lines are a whole YAML field.
      if (standing.trim() !== text.trim() && !/^\s*description:/.test(standing)) continue;
      for (let line = startLine; line <= endLine; line++) doomed.add(line);
      // In Go, this only parts the text from a directive.
      if (lines[endLine]?.trim() === '//') doomed.add(endLine + 1);
    }
    await writeFile(join(root, path), lines.filter((_, index) => !doomed.has(index + 1)).join(''), 'latin1');
  }
}
