import type { StyleId } from '../types.ts';

/** How a style writes running text so that none of it is taken for markup. */
interface Markup {
  /** Writes a span of code. */
  code(text: string): string;
  /** Matches a word that is safe only as code. */
  needsCode?: RegExp;
  /** Escapes a word of ordinary text. */
  escape?(word: string): string;
}

const backticks = (text: string) => `\`${text}\``;
const TAG_LIKE = /(?<!\w)@/;

export const escapeXml = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

const escapeJavadoc = (text: string) =>
  escapeXml(text)
    .replace(/(?<!\w)@/g, '&#64;')
    .replaceAll('\\u', '&#92;u');

const escapeDoxygen = (text: string) =>
  text
    .replace(/(?<!\w)::+(?=[\p{L}_])/gu, '')
    .replace(/[\\@<>#&%]/g, '\\$&')
    .replaceAll('](', '] (');

const RST_MARKUP = /(?<!\w)[*|]\S|\w_(?!\w)/;
const MARKDOWN: Markup = { code: backticks, needsCode: /(?<!\w)@|[[\]]|<\S/ };
const withoutTags = (text: string) => text.replaceAll('@', '(at)');
const escapeRuby = (word: string) => word.replace(/\{(?=\S)/g, '\\{');

const MARKUPS: Record<StyleId, Markup> = {
  google: { code: backticks },
  numpy: { code: backticks, needsCode: RST_MARKUP },
  sphinx: { code: (text) => backticks(backticks(text)), needsCode: RST_MARKUP },
  pep257: { code: backticks },
  jsdoc: { code: (text) => backticks(text.replace(/(?<=[{ ])@/g, '\\@')), needsCode: /(?<!\w)@|^\{|<\w/ },
  tsdoc: { code: backticks, needsCode: /[@{}<>\\]/ },
  javadoc: {
    code: (text) => (/[{}]|\\u|\*\/|\s@/.test(text) ? `<code>${escapeJavadoc(text)}</code>` : `{@code ${text}}`),
    needsCode: /^@\w+$/,
    escape: escapeJavadoc,
  },
  // gofmt turns doubled single quotes into typographic ones.
  godoc: {
    code: (text) => (/^[\w.()*]+$/.test(text) ? text : `"${text.replace(/'{2,}/g, '"')}"`),
    escape: (word) => word.replace(/'{2,}/g, '"'),
  },
  rustdoc: { code: backticks, needsCode: /[[\]]|<\S|:\/\// },
  doxygen: {
    code: (text) =>
      /^[\w:.()*&<>, =+-]+$/.test(text) && !/(?<!\w)::/.test(text) ? backticks(text) : `'${escapeDoxygen(text)}'`,
    // C joins the next line to a final backslash, and Doxygen takes `$word` after a name for a PHP parameter.
    needsCode: /\\$|^\$\w|(?<!\w)[*_]+\w/,
    escape: escapeDoxygen,
  },
  xmldoc: { code: (text) => `<c>${escapeXml(text)}</c>`, escape: escapeXml },
  phpdoc: { code: (text) => backticks(text.replace(/([{\s*])@/g, '$1(at)')), needsCode: TAG_LIKE },
  yard: { code: (text) => backticks(escapeRuby(text)), needsCode: TAG_LIKE, escape: escapeRuby },
  rdoc: { code: (text) => (/^\w+$/.test(text) ? `+${text}+` : `<tt>${escapeXml(text)}</tt>`), needsCode: TAG_LIKE },
  kdoc: MARKDOWN,
  // solc takes an at sign anywhere in a line for a tag, and has no escape.
  natspec: { code: (text) => backticks(withoutTags(text)), escape: withoutTags },
  sql: { code: backticks, needsCode: TAG_LIKE },
  dbt: { code: backticks },
};

/** Phrases that tools obey wherever in a comment they stand, and a harmless spelling of each. */
const ANYWHERE_DIRECTIVES: [RegExp, string][] = [
  [/SPDX-License-Identifier:?/gi, 'SPDX license identifier'],
  [/:(nodoc|doc|stopdoc|startdoc|enddoc|notnew|call-seq|include|yields|nocov):/g, '$1'],
  [/(docwren|rubocop|swiftlint|sqlfluff|checkstyle|noqa) ?: ?/gi, '$1 '],
  [/(coding) ?[:=] ?/gi, '$1 '],
  [/-\*-/g, '-'],
  [/NO(LINT|SONAR|PMD)/g, 'NO-$1'],
  [/DO NOT EDIT/g, 'do not edit'],
  [/[@#](generated\b|__PURE__|__NO_SIDE_EFFECTS__|ts-(?=[a-z]))/g, '$1'],
];

/** Words that tools obey at the start of a comment's line. */
const DIRECTIVE_WORD = new RegExp(
  [
    String.raw`^[\w-]+-(?:disable|enable|ignore)`,
    String.raw`^(?:eslint|tslint|js[hl]int|istanbul|clang|cppcheck|coverity|codeql|skipcq|squawk|ReSharper|IWYU|CHECKSTYLE)\b`,
    String.raw`^(?:no(?:inspection|lint|qa|sec|semgrep)|(?:end)?region)\b|^\$Flow|^language=`,
    '^(?:globals?|exported|[cv]8|changeset|rollback|liquibase|preconditions|pragma)$',
  ].join('|'),
);

/** Puts text on one line, without the characters that editors hide and compilers refuse. */
export function printable(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/(?![\u200c\u200d])[\p{Cf}\p{Cs}\p{Noncharacter_Code_Point}]/gu, '')
    .replace(/ {2,}/g, ' ')
    .trim();
}

/** Whether a line that began with this word could be read as a list, heading, tag, field or directive. */
function isUnsafeAtLineStart(word: string): boolean {
  return /^[^\p{L}\p{N}`"'($_]|^_+$|^\d+[.)]$|^[\w-]+:/u.test(word) || DIRECTIVE_WORD.test(word);
}

/**
 * Turns plain text into a style's markup, cut wherever a line may break.
 * With `startsLine`, the first word is made safe to stand at the start of a line.
 */
export function proseWords(text: string, style: StyleId, startsLine: boolean): string[] {
  const markup = MARKUPS[style];
  let plain = ANYWHERE_DIRECTIVES.reduce((all, [pattern, safe]) => all.replace(pattern, safe), printable(text));
  plain = plain.replace(/`{2,}/g, '`');
  // To Doxygen, a quotation that is never closed swallows the tags after it.
  if (style === 'doxygen' && plain.split('"').length % 2 === 0) plain = plain.replaceAll('"', "'");
  if (startsLine) plain = plain.replace(/^([\w-]+) ?:(?= |$)/, '$1 -');

  const words: string[] = [];
  for (const [word] of plain.matchAll(/(?:`[^` ](?:[^`]{0,80}[^` ])?`|\S)+/g)) {
    const isFirst = words.length === 0;
    // YARD would take a description's opening bracket for a list of types.
    const isTypeLike = style === 'yard' && /^[[({<]/.test(word);
    const written = writeWord(word, markup, isFirst && (startsLine ? isUnsafeAtLineStart(word) : isTypeLike));
    // An inline tag or element opens with a bracket, yet is safe anywhere.
    const isUnsafe = isUnsafeAtLineStart(written) && !/^(?:\{@code |<c>|<code>|<tt>|\+\w+\+)/.test(written);
    if (isFirst) words.push(startsLine && isUnsafe ? `"${written}"` : written);
    else if (isUnsafe) words[words.length - 1] += ` ${written}`;
    else words.push(written);
  }
  return words;
}

function writeWord(word: string, markup: Markup, mustBeCode: boolean): string {
  const escaped = (text: string) => markup.escape?.(text) ?? text;
  const [, before = '', code, after = ''] = /^([^`]*)`([^`]+)`([^`]*)$/.exec(word) ?? [];
  const isPlain = (text: string) => !markup.needsCode?.test(text);
  if (code && !mustBeCode && isPlain(before) && isPlain(after))
    return escaped(before) + markup.code(code) + escaped(after);

  const bare = (code ? before + code + after : word).replaceAll('`', "'");
  if (!mustBeCode && !code && isPlain(bare)) return escaped(bare);
  const punctuation = /(?<=.)[.,;]$/.exec(bare)?.[0] ?? '';
  return markup.code(bare.slice(0, bare.length - punctuation.length)) + punctuation;
}
