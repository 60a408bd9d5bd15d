import type { CommentFormat } from '../types.ts';

const isDocstring = ({ opener }: CommentFormat) => opener === '"""' || opener === "'''";
const isBlock = ({ opener }: CommentFormat) => opener.startsWith('/*');

/** What stands between the indentation and the text of a line. */
export function margin(format: CommentFormat): string {
  if (isDocstring(format) || !format.opener) return '';
  if (isBlock(format)) return ' * ';
  return format.opener === '##' ? '# ' : `${format.opener} `;
}

/** The columns that the opener takes from the first line of text, beyond the margin. A docstring may gain an `r`. */
export function firstLineExtra(format: CommentFormat): number {
  if (!format.textOnOpeningLine || !(isDocstring(format) || isBlock(format))) return 0;
  return format.opener.length + 1 - margin(format).length;
}

/** Keeps Jinja from reading any part of `text` as a tag. */
export function defuseJinja(text: string): string {
  return text.replace(/\{(?=[{%#])|[%#}](?=\})/g, '$& ');
}

/** Respells whatever would end the comment, open another, or be run by a preprocessor. */
export function disarm(text: string, format: CommentFormat): string {
  const { style } = format;
  let safe = text;
  if (format.opener === '"""') safe = safe.replace(/"{3,}/g, (run) => "'".repeat(run.length));
  if (format.opener === "'''") safe = safe.replace(/'{3,}/g, (run) => '"'.repeat(run.length));
  if (style === 'sql' || style === 'dbt') safe = defuseJinja(safe).replaceAll('${', '$ {');
  if (style === 'doxygen') safe = safe.replaceAll('??/', '?? /');
  if (style === 'phpdoc') safe = safe.replaceAll('?>', '? >');
  if (style === 'javadoc') safe = safe.replaceAll('\\u', '&#92;u');
  if (!isBlock(format)) return safe;
  if (style === 'javadoc' || style === 'xmldoc') return safe.replaceAll('*/', '*&#47;');
  if (style === 'doxygen' || style === 'sql') return safe.replace(/\*(?=\/)|\/(?=\*)/g, '$& ');
  const nests = style === 'rustdoc' || style === 'kdoc';
  return safe.replace(nests ? /\*(?=\/)|\/(?=\*)/g : /\*(?=\/)/g, '$&\\');
}

/** Puts delimiters and margins around a comment's lines. `room` is the width left after the indentation. */
export function enframe(lines: string[], format: CommentFormat, room: number): string[] {
  if (isDocstring(format)) return quoted(lines, format, room);
  const { opener } = format;
  const inner = lines.map((line) => (margin(format) + line).trimEnd());
  if (!isBlock(format)) return opener === '##' ? [opener, ...inner] : inner;
  const single = `${opener} ${lines[0]} */`;
  if (format.oneLine && lines.length === 1 && single.length <= room) return [single];
  return format.textOnOpeningLine ? [`${opener} ${lines[0]}`, ...inner.slice(1), ' */'] : [opener, ...inner, ' */'];
}

function quoted(lines: string[], format: CommentFormat, room: number): string[] {
  const quotes = format.opener;
  const opening = (lines.some((line) => line.includes('\\')) ? 'r' : '') + quotes;
  const [first = '', ...rest] = lines;
  const isQuote = (character: string | undefined) => character === quotes[0];
  const start = opening + (isQuote(first[0]) ? ' ' : '') + first;
  const single = start + (isQuote(first.at(-1)) || first.endsWith('\\') ? ' ' : '') + quotes;
  // Formatters and D200 want a lone line closed on that line, even a little past the width.
  if (format.oneLine && rest.length === 0 && (format.textOnOpeningLine || single.length <= room)) return [single];
  return format.textOnOpeningLine ? [start, ...rest, quotes] : [opening, ...lines, quotes];
}
