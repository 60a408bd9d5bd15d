export { counted } from '../review/counted.ts';

/** The most characters that GitHub takes in a comment or a review's body. */
export const MAX_BODY = 65_536;

const MAX_INLINE = 500;
const ZERO_WIDTH_SPACE = '&#8203;';

/** Someone else's words as one line that notifies nobody, and links and loads nothing. Code spans stay code. */
export function prose(text: string): string {
  return oneLine(text)
    .split(/`([^`]+)`/)
    .map((part, index, parts) => {
      if (index % 2 === 1) return code(part);
      // Two spans that touch would run their delimiters together.
      return part === '' && index > 0 && index < parts.length - 1 ? ZERO_WIDTH_SPACE : inert(part);
    })
    .join('');
}

/** GitHub finds mentions and references after it has rendered the text, so a backslash alone does not stop them. */
function inert(text: string): string {
  return text
    .replace(/[\\`*_~[\]<>&|$]/g, '\\$&')
    .replace(/[@#]|:(?=\S)|\/(?=\/)|www(?=\.)|(?<=[a-z])-(?=\d)|[\da-f]{6}(?=[\da-f])/gi, `$&${ZERO_WIDTH_SPACE}`);
}

export function code(text: string): string {
  const content = oneLine(text);
  const ticks = '`'.repeat(longestBacktickRun(content) + 1);
  return ticks.length > 1 || content === '' ? `${ticks} ${content} ${ticks}` : `${ticks}${content}${ticks}`;
}

/** A fenced block of exactly these lines. */
export function fenced(info: string, lines: string[]): string {
  const fence = '`'.repeat(Math.max(2, longestBacktickRun(lines.join('\n'))) + 1);
  return [`${fence}${info}`, ...lines, fence].join('\n');
}

/** The first lines that fit in this many characters, with their line breaks. */
export function fitting(lines: string[], length: number): string[] {
  let room = length;
  return lines.filter((line) => {
    room -= line.length + 1;
    return room >= 0;
  });
}

export interface Location {
  commit: string;
  path: string;
  line: number;
  endLine?: number | undefined;
}

/** A permanent link to a line, labelled as code. At the start of a line, `]:` in the label would undo it. */
export function linkTo(label: string, repositoryUrl: string, { commit, path, line, endLine = line }: Location): string {
  const lines = endLine > line ? `L${line}-L${endLine}` : `L${line}`;
  return `[${code(label)}](${repositoryUrl}/blob/${commit}/${urlPath(path)}#${lines})`;
}

export function urlPath(path: string): string {
  const segments = path
    .split('/')
    .map((part) => encodeURIComponent(part).replaceAll('(', '%28').replaceAll(')', '%29'));
  return segments.join('/');
}

function oneLine(text: string): string {
  const line = text.replace(/\s+/g, ' ');
  return line.length > MAX_INLINE ? `${line.slice(0, MAX_INLINE).replace(/[\uD800-\uDBFF]$/, '')}…` : line;
}

function longestBacktickRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}
