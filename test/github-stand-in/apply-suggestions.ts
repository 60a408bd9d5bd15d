import MarkdownIt from 'markdown-it';
import { type Anchored, spansDeletion } from './anchor-rules.ts';

const markdown = new MarkdownIt({ html: true });

/** The contents of a comment's fenced blocks of one kind, as a CommonMark parser reads them. */
export function fencedBlocks(body: string, info: string): string[] {
  const tokens = markdown.parse(body, {});
  return tokens.filter((token) => token.type === 'fence' && token.info === info).map(({ content }) => content);
}

/**
 * One file after "Commit suggestions". Each block replaces all of its anchored lines, and the whole file is then
 * written with one kind of line ending, which is what users report of files that had two.
 */
export function applySuggestions(text: string, patch: string, comments: Anchored[]): string {
  const lines = text.split(/\r?\n/);
  let limit = Number.POSITIVE_INFINITY;
  for (const comment of comments.toSorted((a, b) => Number(b.line) - Number(a.line))) {
    const end = Number(comment.line);
    const start = comment.start_line ?? end;
    if (end >= limit) throw new Error('Overlapping suggestions cannot be applied.');
    if (comment.side === 'LEFT' || spansDeletion(patch, start, end)) {
      throw new Error('Applying suggestions on deleted lines is not supported.');
    }
    const [block = ''] = fencedBlocks(comment.body, 'suggestion');
    lines.splice(start - 1, end - start + 1, ...block.split('\n').slice(0, -1));
    limit = start;
  }
  return lines.join(text.includes('\r\n') ? '\r\n' : '\n');
}
