// Parsing every revision of a history takes hours. These guesses from its patch and indentation pick the few to parse.
import { Reading } from '../../../src/review/stale/meaning/rules/clashes.ts';
import { areRivals, isSame, type Term, tokensOf } from '../../../src/review/stale/meaning/rules/terms.ts';
import type { Hunk, Revision } from './history.ts';

const MAX_HUNK_LINES = 15;
const MAX_REACH = 250;
const NEARBY = 8;
const COMMENT_LINE = /^\s*(?:\/[/*]|\*|#(?![a-z[])|--\s)/;
const BLOCK_COMMENT = /"""[\s\S]*?"""|^[ \t]*\/\*[\s\S]*?\*\//gm;
const TRAILING = /\s(?:\/[/*]|#\s|--\s).*/;
const PROSE = /^\W*(?:[A-Za-z]+,? ){5}/;
const indentOf = (line: string) => line.search(/\S/);

const codeOf = (lines: string[]) =>
  lines.map((line) => (COMMENT_LINE.test(line) || PROSE.test(line) ? '' : line.replace(TRAILING, ''))).join('\n');

/** The hunks in which a term may have given way to a rival. */
export function alteringHunks({ hunks }: Revision, language: string): Hunk[] {
  return hunks.filter(({ removed, added }) => {
    if ([removed, added].some(({ length }) => length === 0 || length > MAX_HUNK_LINES)) return false;
    const [old, now] = [removed, added].map((lines) =>
      tokensOf(codeOf(lines), language).flatMap(({ terms }) => terms),
    ) as [Term[], Term[]];
    const [lost, gained] = [without(old, now), without(now, old)];
    const isNegation = hunks.length === 1 && [...lost, ...gained].map(({ kind }) => kind).join() === 'negation';
    return isNegation || lost.some((term) => gained.some((other) => areRivals(term, other)));
  });
}

function without(terms: Term[], others: Term[]): Term[] {
  const left = [...terms];
  for (const other of others) {
    const at = left.findIndex((term) => isSame(term, other));
    if (at >= 0) left.splice(at, 1);
  }
  return left;
}

/** The sentences of the old file that seem to state what the hunks altered. */
export function statedSentences(hunks: Hunk[], old: string, language: string): string[] {
  const lines = old.split(/\r?\n/);
  const code = old.replace(BLOCK_COMMENT, (comment) => comment.replace(/.+/g, '')).split('\n');
  return hunks.flatMap((hunk) => {
    const oldCode = codeOf(code.slice(hunk.line - 1, hunk.line - 1 + hunk.removed.length));
    const reading = new Reading({ language, oldCode, code: codeOf(hunk.added) });
    if (reading.alterations.length === 0) return [];
    return commentsOver(hunk, lines)
      .flatMap((comment) => comment.replace(/^\s*(?:\/[/*]+|\*|#)/gm, '').split(/\.\s|\n\s*(?:\n|(?=[@:]\w))/))
      .filter((sentence) => {
        const part = /^\s*[@:]return/.test(sentence) ? 'result' : 'description';
        return !/>>>|;$/m.test(sentence) && reading.clashes({ sentence, part }).length > 0;
      });
  });
}

/** The comments in and just above the hunk, and those of the declarations around it. */
function commentsOver({ line, removed }: Hunk, lines: string[]): string[] {
  const comments = [
    removed.map((text) => (COMMENT_LINE.test(text) ? text : (TRAILING.exec(text)?.[0] ?? ''))).join('\n'),
  ];
  const above = (start: number) => {
    let end = start;
    while (/^\s*(?:@|#?\[)/.test(lines[end - 1] ?? '')) end--;
    let first = end;
    while (COMMENT_LINE.test(lines[first - 1] ?? '')) first--;
    return lines.slice(first, end).join('\n');
  };
  let isNear = true;
  let indent = Math.max(...removed.map(indentOf)) + 1;
  for (let at = line - 1 + removed.length - 1; at >= Math.max(0, line - MAX_REACH) && (indent > 0 || isNear); at--) {
    const text = lines[at] ?? '';
    const isInHunk = at >= line - 1;
    const isCode = indentOf(text) >= 0 && !COMMENT_LINE.test(text);
    isNear &&= isInHunk || (isCode && at > line - NEARBY);
    const opens = isCode && indentOf(text) < indent && !/^\s*[{)#]/.test(text);
    if (opens) indent = indentOf(text);
    if (!isCode || !(opens || isNear)) continue;
    comments.push(above(at));
    if (!/^\s*(?:async def|def|class) /.test(text)) continue;
    comments.push(
      /^[\s\S]{0,800}?:\n\s*r?"""([\s\S]*?)"""/.exec(lines.slice(at, at + MAX_REACH).join('\n'))?.[1] ?? '',
    );
    // A class's comment seldom speaks of what its methods do, other than the constructor.
    if (!text.includes('__init__')) break;
  }
  return comments.filter(Boolean);
}

/** Whether the commit seems to change both words and code in the file. */
export function seemsReworded({ hunks }: Revision): boolean {
  const removed = hunks.flatMap((hunk) => hunk.removed);
  return removed.some((line) => PROSE.test(line)) && /[=(]/.test(codeOf(removed));
}
