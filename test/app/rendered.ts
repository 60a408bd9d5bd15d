import MarkdownIt from 'markdown-it';

/** What GitHub acts on in text outside code: mentions, references, commits, emoji, and bare addresses. */
const LIVE = /@\w|#\d|\bGH-\d|\b[\da-f]{7,40}\b|:\w+:|www\.|:\/\//gi;
const OWN_HTML =
  /^(<!-- docwren:1 [\w+/=]+ -->\n?|<\/?(sub|i)>|<details><summary>[\w :]+<\/summary>\n|<\/details>\n?)$/;

const markdown = new MarkdownIt({ html: true, linkify: true });
// GitHub links no bare domain.
markdown.linkify.set({ fuzzyLink: false });

/** A comment as a CommonMark parser, with autolinks on, sees it. */
export function rendered(body: string) {
  const blocks = markdown.parse(body, {});
  const tokens = blocks.flatMap((token) => [token, ...(token.children ?? [])]);
  const contents = (...types: string[]) =>
    tokens.filter(({ type }) => types.includes(type)).map(({ content }) => content);
  return {
    /** As a reader sees it. */
    text: contents('text', 'code_inline').join('').replaceAll('\u200b', ''),
    links: tokens.flatMap((token) => (token.type === 'link_open' ? (token.attrGet('href') ?? []) : [])),
    /** Whatever would notify, cross-link or load. */
    live: [
      ...contents('text').flatMap((text) => text.match(LIVE) ?? []),
      ...contents('html_inline', 'html_block').filter((html) => !OWN_HTML.test(html)),
      ...contents('image'),
    ],
  };
}
