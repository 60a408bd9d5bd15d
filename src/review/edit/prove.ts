import type { CodeSymbol, Edit, ParsedFile, SourceParser } from '../../languages/index.ts';
import type { SourceFile } from '../change/read-files.ts';
import { applyEdits } from './edits.ts';

/** An edit, and the doc comment that it should give a symbol. */
export interface Claim {
  symbol: CodeSymbol;
  edit: Edit;
  lines: string[];
}

/** The items that pass a test. They are tried together, and halved only when that fails. */
export async function passing<Item>(items: Item[], test: (some: Item[]) => Promise<boolean>): Promise<Item[]> {
  if (items.length === 0 || (await test(items))) return items;
  if (items.length === 1) return [];
  const half = items.length >> 1;
  return [...(await passing(items.slice(0, half), test)), ...(await passing(items.slice(half), test))];
}

/**
 * Keeps the insertions that, applied and parsed again, leave everything but doc comments as it was and give their
 * symbol exactly the comment meant.
 */
export function proven<C extends Claim>(parser: SourceParser, file: SourceFile, claims: C[]): Promise<C[]> {
  return passing(claims, async (some) => {
    const edits = some.map(({ edit }) => edit);
    const edited = await reparse(parser, file, edits);
    return edited?.fingerprint === file.parsed.fingerprint && hasComments(file.parsed, edited, some);
  });
}

/** The symbol as it is once a comment's delimiter is put right, or null if that changes anything else. */
export async function provenDelimiter(
  parser: SourceParser,
  file: SourceFile,
  symbol: CodeSymbol,
  edit: Edit,
): Promise<CodeSymbol | null> {
  const edited = await reparse(parser, file, [edit]);
  const repaired = edited?.symbols[file.parsed.symbols.indexOf(symbol)];
  return edited?.fingerprint === file.parsed.fingerprint && repaired?.doc?.startLine === edit.line ? repaired : null;
}

/** Which of a file's symbols could not be read, and how many other places. No edit may change that. */
export function errorsOf({ symbols, unread }: ParsedFile): string {
  const states = symbols.map(({ traits }) =>
    traits.find((trait) => trait === 'syntax-error' || trait === 'partly-read'),
  );
  return [unread.filter(({ symbol }) => symbol === null).length, ...states].join();
}

async function reparse(parser: SourceParser, file: SourceFile, edits: Edit[]): Promise<ParsedFile | null> {
  const parsed = await parser.parse(file.path, applyEdits(file.text, edits));
  return 'skipped' in parsed || errorsOf(parsed) !== errorsOf(file.parsed) ? null : parsed;
}

function hasComments(original: ParsedFile, edited: ParsedFile, claims: Claim[]): boolean {
  const meant = new Map(claims.map(({ symbol, lines }) => [symbol, lines.join('\n')]));
  const plain = (text: string | undefined) => text?.replaceAll('\r\n', '\n').trim();
  return (['symbols', 'values'] as const).every((list) =>
    (original[list] ?? []).every(
      (symbol, index) => plain(edited[list]?.[index]?.doc?.text) === plain(meant.get(symbol) ?? symbol.doc?.text),
    ),
  );
}
