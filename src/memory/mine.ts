import { readComment } from '../comments/index.ts';
import { type CodeSymbol, languageById, type ParsedFile } from '../languages/index.ts';
import { CODE_LENGTH, wordsOf } from '../text/index.ts';
import { type Counts, countComments } from './conventions/index.ts';
import { type Outline, outlineOf } from './outline.ts';

const MAX_SUMMARY_LENGTH = 300;
const NOT_A_SUMMARY = /^\W*(?:todo|fixme|xxx|hack|copyright|deprecated|spdx)\b|^see \S+$/i;

/** A documented symbol, apart from where it stands. */
export interface Comment {
  language: string;
  /** Qualified. */
  name: string;
  key: string;
  kind: string;
  digest: string;
  code: string;
  summary: string;
  /** A description is empty where the comment gives none. */
  parameters: { name: string; type: string | null; description: string }[];
}

/** All that the memory keeps of one version of one file. */
export interface MinedFile {
  language: string;
  /** Each with the line where it starts. */
  comments: [Comment, number][];
  counts: Counts;
  outline: Outline;
}

export function mine(file: ParsedFile): MinedFile {
  const comments = file.symbols.flatMap((symbol): [Comment, number][] => {
    const comment = commentOf(symbol, file.language);
    const line = symbol.doc?.path
      ? symbol.range.startLine
      : Math.min(symbol.range.startLine, symbol.doc?.startLine ?? 1);
    return comment ? [[comment, line]] : [];
  });
  return { language: file.language, comments, counts: countComments(file), outline: outlineOf(file) };
}

/** What a symbol's own doc comment says, or null when it has none. */
export function contentOf(symbol: CodeSymbol, language: string) {
  return symbol.doc && readComment(symbol.doc.text, languageById(language).styles).content;
}

function commentOf(symbol: CodeSymbol, language: string): Comment | null {
  const content = contentOf(symbol, language);
  if (!content || symbol.traits.includes('syntax-error') || symbol.traits.includes('test')) return null;
  const { summary } = content;
  if (summary.length > MAX_SUMMARY_LENGTH || wordsOf(summary).length < 2 || NOT_A_SUMMARY.test(summary)) return null;
  const described = new Map(content.parameters.map(({ name, description }) => [name, description]));
  return {
    language,
    name: symbol.qualifiedName,
    key: symbol.key,
    kind: symbol.kind,
    digest: symbol.digest,
    code: symbol.code.slice(0, CODE_LENGTH),
    summary,
    parameters: symbol.parameters.flatMap(({ name, type }) =>
      name === null ? [] : [{ name, type, description: described.get(name) ?? '' }],
    ),
  };
}
