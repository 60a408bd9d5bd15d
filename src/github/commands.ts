import MarkdownIt from 'markdown-it';

const markdown = new MarkdownIt({ html: true });

/** Whether a line of the comment starts with the command, outside quotations, lists, code and HTML. */
export function hasCommand(body: string, command: `/${string}`): boolean {
  if (!body.includes(command)) return false;
  const tokens = markdown.parse(body, {});
  return tokens.some(({ type, level }, index) => {
    if (type !== 'paragraph_open' || level > 0) return false;
    return tokens[index + 1]?.children?.some((part, at, parts) => {
      const startsLine = at === 0 || parts[at - 1]?.type.endsWith('break');
      return startsLine && part.type === 'text' && part.content.split(/\s/, 1)[0] === command;
    });
  });
}
