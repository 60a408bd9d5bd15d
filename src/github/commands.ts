import MarkdownIt from 'markdown-it';

const NAMES = ['summarize', 'review', 'apply', 'document', 'ignore', 'help'] as const;

export interface Command {
  /** `unknown` is `/docwren` with any other word, which is then the argument. */
  name: (typeof NAMES)[number] | 'unknown';
  argument: string;
}

const markdown = new MarkdownIt({ html: true });
const START = /^\/(summari[sz]e|docwren)(?=\s|$)/i;
/** Longer than any path or name that is worth typing. */
const MAX_ARGUMENT = 300;

/** The first line of a comment that starts with a command, outside quotations, lists, code and HTML. */
export function commandIn(body: string): Command | null {
  if (!/\/(summari|docwren)/i.test(body)) return null;
  const tokens = markdown.parse(body, {});
  for (const [index, { type, level }] of tokens.entries()) {
    const { children, content = '' } = tokens[index + 1] ?? {};
    if (type !== 'paragraph_open' || level > 0 || !children) continue;
    const start = children.find((part, at) => {
      const startsLine = at === 0 || children[at - 1]?.type.endsWith('break');
      return startsLine && part.type === 'text' && START.test(part.content);
    });
    // From the source, since Markdown would read `__init__.py` as bold.
    const line = start && content.split('\n').find((row) => START.test(row.trim()));
    if (line) return parse(line.trim());
  }
  return null;
}

function parse(line: string): Command {
  const [, word = '', rest = ''] = /^\/(?:docwren\s*)?(\S*)\s*(.*)/is.exec(line) ?? [];
  const name = word.toLowerCase().replace('summarise', 'summarize') || 'help';
  const argument = tidy(rest.replace(/^(["'`])(.*)\1$/s, '$2'));
  const known = NAMES.find((each) => each === name);
  return known ? { name: known, argument } : { name: 'unknown', argument: tidy(word) };
}

/** Whole characters, since Postgres refuses half of one in JSON. */
function tidy(text: string): string {
  return [...text.replace(/\p{Cs}/gu, '\uFFFD')].slice(0, MAX_ARGUMENT).join('');
}
