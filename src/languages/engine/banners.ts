const DELIMITERS = /^\s*(?:\/\/[/!]?|\/\*[*!]?|#|\*(?!\*))|\*\/\s*$/g;
const RULE = /([-=*/#~_+])\1{2}|[─━═]{2}/;
const ONLY_RULE = /^[^\p{L}\p{N}]*$/u;
const MAX_TITLE_WORDS = 5;

/** Whether a comment only heads a section: a rule, with at most a short title set into it or framed by it. */
export function isBanner(comment: string): boolean {
  const lines = comment
    .split('\n')
    .map((line) => line.replace(DELIMITERS, '').trim())
    .filter((line) => line !== '');
  const [title = '', another] = lines.filter((line) => !ONLY_RULE.test(line));
  const isSetOff = RULE.exec(lines[0] ?? '')?.index === 0;
  const words = title.match(/[\p{L}\p{N}_']+/gu) ?? [];
  return isSetOff && another === undefined && words.length <= MAX_TITLE_WORDS && !/\p{L}\.$|[@\\]\w/u.test(title);
}
