import type { Found } from './declarations.ts';
import { ownTokens } from './fingerprint.ts';
import type { Token } from './source.ts';
import type { SyntaxNode } from './syntax-tree.ts';

const FIRST_WORD = /\b(?:select|insert|update|delete|with|create|alter|drop|merge|replace|truncate)\b/i;
const STATEMENT = new RegExp(
  `^(?:${[
    String.raw`select\s[^]*\bfrom\s+\S`,
    String.raw`(?:insert|replace|merge)\s+(?:or\s+\w+\s+|ignore\s+)?into\s`,
    String.raw`update\s+\S+\s+(?:(?:as\s+)?\w+\s+)?set\s`,
    String.raw`delete\s+from\s`,
    String.raw`with\s+(?:recursive\s+)?\S+\s+(?:\([^()]*\)\s+)?as\s*\(`,
    String.raw`(?:create|alter|drop|truncate)\s+(?:or\s+replace\s+)?(?:(?:unique|temp|temporary|materialized)\s+)?(?:table|view|index|trigger)\s`,
  ].join('|')})`,
  'i',
);
/** English such as "Select a file from the list" starts with one capital, or has articles where SQL has names. */
const ENGLISH = /^(?:[A-Z][a-z]|[a-z]+ (?:an?|the|one|your) (?!from\b)[a-z])|\b(?:from|into) (?:the|your|this) [a-z]/;
const CONCATENATORS = ['+', '.'];
const OPENER = /^(?:<<<.*\n|R"[^(]*\(|%[qQ]?[^\w\s]|[\w$@]*#*(?:"{3,}|'''|["'`]))/;
const CLOSER = /(?:"{3}|'''|["'`])#{0,8}$/;

/** The string literals of a symbol that start like an SQL statement, with `?` for whatever is put into them. */
export function embeddedSqlOf(found: Found, interpolations: string[]): string[] {
  const tokens = ownTokens(found, 'first');
  const statements = new Set<string>();
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at];
    if (!token?.literal || !FIRST_WORD.test(token.text)) continue;
    let sql = contentOf(token.literal, interpolations);
    for (let next = nextPiece(tokens, at); next; next = nextPiece(tokens, at)) {
      sql += next.filler + contentOf(next.literal, interpolations);
      at = next.at;
    }
    if (CONCATENATORS.includes(tokens[at + 1]?.text ?? '') && /[\s=(]$/.test(sql) && tokens[at + 3]?.text !== '(') {
      sql += '?';
    }
    sql = sql.trim();
    if (STATEMENT.test(sql) && !ENGLISH.test(sql)) statements.add(sql);
  }
  return [...statements];
}

/** The literal that continues the one at `at`: next to it, after a `+`, or after `+ name +`. */
function nextPiece(tokens: Token[], at: number): { at: number; literal: SyntaxNode; filler: string } | null {
  const joins = (index: number) => CONCATENATORS.includes(tokens[index]?.text ?? '');
  for (let next = at + 1; next <= at + 7; next++) {
    const literal = tokens[next]?.literal;
    if (literal && (next === at + 1 ? literal.parent === tokens[at]?.literal?.parent : joins(next - 1))) {
      return { at: next, literal, filler: next > at + 2 ? '?' : '' };
    }
    if (!joins(at + 1) || !/^[\w$.+]+$/.test(tokens[next]?.text ?? '')) break;
  }
  return null;
}

function contentOf(literal: SyntaxNode, interpolations: string[]): string {
  const { text } = literal.tree;
  let content = '';
  let read = literal.start;
  let end = literal.end;
  for (const node of literal.descendants()) {
    if (node.type === 'heredoc_end') end = node.start;
    if (node.start < read || !interpolations.includes(node.type)) continue;
    // PHP leaves the braces of `{$name}` outside the node.
    const braced = text[node.start - 1] === '{' && text[node.end] === '}' ? 1 : 0;
    content += `${text.slice(read, node.start - braced)}?`;
    read = node.end + braced;
  }
  content += text.slice(read, end);
  const opener = OPENER.exec(content)?.[0] ?? '';
  content = content.slice(opener.length);
  if (opener.startsWith('R"') && opener.endsWith('(')) return content.slice(0, content.lastIndexOf(')'));
  if (opener.startsWith('%')) content = content.slice(0, -1);
  else if (end === literal.end) content = content.replace(/"{3}|'''/.test(opener) ? CLOSER : /["'`]#{0,8}$/, '');
  return content.replace(/\\([nrt\n"'])/g, (_, letter: string) => (/["']/.test(letter) ? letter : ' '));
}
