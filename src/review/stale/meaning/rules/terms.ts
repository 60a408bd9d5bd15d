import { RIVAL_WORDS } from './vocabulary.ts';

export const TERM_KINDS = ['number', 'string', 'name', 'truth', 'boundary', 'negation', 'word', 'outcome'] as const;
export type TermKind = (typeof TERM_KINDS)[number];

/** Something that code states and prose can repeat. Two terms of one group with different values are rivals. */
export interface Term {
  kind: TermKind;
  group: string;
  value: string;
}

export interface Token {
  text: string;
  /** From 0. */
  line: number;
  terms: Term[];
}

const NUMBER = String.raw`(?:-(?<=(?:[(,=<>:?[]|return) ?-))?(?:0x[\da-fA-F_]+|\d[\d_]*(?:\.\d+)?(?:[eE]-?\d+)?)`;
const lexer = (single: string) =>
  new RegExp(
    String.raw`\n|"(?:[^"\\\n]|\\.)*"|${single}|\x60[^\x60\n]*\x60|${NUMBER}\w*|[\p{L}_][\p{L}\d_]*|[=!]==?|[-=<]>|<<|>>|[<>]=|\S`,
    'gu',
  );
const TOKEN = lexer(String.raw`'(?:[^'\\\n]|\\.)*'`);
/** A lifetime opens with a quote too. */
const RUST_TOKEN = lexer(String.raw`'(?:[^'\\\n]|\\.)'`);
const DIGITS = new RegExp(`^-?${NUMBER}`);
const MAX_STRING = 60;

const OUTCOME_STATEMENTS: [value: string, statement: RegExp][] = [
  ['throw', /^(?:throw|raise|revert|panic)\b/],
  ['warning', /^warn/i],
  ['error', /^return\b.*(?:\berr\b|\bErr|\berrors\.New|\bErrorf)/],
  ['null', /^return(?: (?:null|NULL|None|nil|undefined|nullptr)\b(?!\s*[=!,])|\s*;?\s*$)/],
  [
    'empty',
    /^return (?:\[\]|\{\}|\(\)|""|''|array\(\)|(?:\w+\.)?(?:[eE]mpty(?:List|Map|Set)?\(\)|EMPTY\w*)|new \w+\[0\])/,
  ],
];
const OPENS_OUTCOME = /^(?:return|throw|raise|revert|panic|[wW]arn(?:ing|f)?)$/;

/** Reads code of any language, which must hold no comments. */
export function tokensOf(code: string, language: string): Token[] {
  const tokens: Token[] = [];
  let line = 0;
  for (const { 0: text, index } of code.matchAll(language === 'rust' ? RUST_TOKEN : TOKEN)) {
    if (text === '\n') line++;
    else tokens.push({ text, line, terms: termsAt(code, index, text) });
  }
  return tokens;
}

export const isSame = (a: Term, b: Term) => a.group === b.group && a.value === b.value;
export const areRivals = (a: Term, b: Term) => a.group === b.group && a.value !== b.value;

const alone = (kind: TermKind, value: string): Term[] => [{ kind, group: kind, value }];

function termsAt(code: string, index: number, text: string): Term[] {
  if (/^[\p{L}_]/u.test(text)) {
    if (!OPENS_OUTCOME.test(text)) return termsOfWord(text);
    const statement = code.slice(index, index + 200).split('\n', 1)[0] ?? '';
    const [outcome] = OUTCOME_STATEMENTS.find(([, pattern]) => pattern.test(statement)) ?? [];
    return [...(outcome ? alone('outcome', outcome) : []), ...termsOfWord(text)];
  }
  if (/^-?\d/.test(text)) {
    const digits = (DIGITS.exec(text)?.[0] ?? '').replaceAll('_', '');
    return alone('number', String(digits.startsWith('-') ? -Number(digits.slice(1)) : Number(digits)));
  }
  if (/^["'`]./.test(text)) return text.length <= MAX_STRING ? alone('string', text.slice(1, -1)) : [];
  if (/^(?:!|!==?)$/.test(text)) return alone('negation', 'negated');
  if (/^===?$/.test(text)) return alone('negation', 'plain');
  // Without spaces, these are more often the brackets of a generic type.
  const compares = /^[<>]=$/.test(text) || (/^[<>]$/.test(text) && code[index - 1] === ' ' && code[index + 1] === ' ');
  return compares ? alone('boundary', text === '>' || text === '<=' ? 'below' : 'above') : [];
}

const MAX_KNOWN_WORDS = 50_000;
const knownWords = new Map<string, Term[]>();

function termsOfWord(text: string): Term[] {
  const known = knownWords.get(text);
  if (known) return known;
  const parts = (text.match(/\p{Lu}+\d*(?!\p{Ll})|\p{Lu}?\p{Ll}+\d*/gu) ?? []).map((part) => part.toLowerCase());
  const terms: Term[] = RIVAL_WORDS.filter(({ inCode }) => parts.some((part) => inCode.test(part))).map(
    ({ group, value }) => ({ kind: 'word', group, value }),
  );
  if (/^(?:true|false)$/i.test(text)) terms.push(...alone('truth', text.toLowerCase()));
  else if (/^not$/i.test(text)) terms.push(...alone('negation', 'negated'));
  else if (/.(?:Error|Exception|Warning)$/.test(text)) terms.push({ kind: 'name', group: 'exception', value: text });
  else if (/^[A-Z][A-Z\d_]{2,}$/.test(text) && text !== 'NULL') terms.push(...alone('name', text));
  if (knownWords.size === MAX_KNOWN_WORDS) knownWords.clear();
  knownWords.set(text, terms);
  return terms;
}
