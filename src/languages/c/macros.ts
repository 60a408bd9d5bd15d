import { maskPreprocessor, type Word, wordPattern } from '../engine/preprocessor.ts';
import type { Mask } from '../engine/rules.ts';

const WORD = wordPattern(String.raw`(?:u8|[uUL])?R"([^(\s"]{0,16})\([^]*?(?:\)\1"|$)`);
const MACRO_NAME = /^(?:_*[A-Z][A-Z\d_]{2,}|__[a-z_]+)$/;
/** Macros that stand by themselves, and say nothing about the declaration under them. */
const STATEMENT_MACRO = /BEGIN|END|NAMESPACE|PUSH|POP|DIAGNOSTIC|WARNING|PRAGMA|DECLARE|DEFINE|DISALLOW|^Q_(?:OBJ|GAD)/;
const ATTRIBUTE_MACRO = /ATTR|DEPRECAT|PRINTF|FORMAT|NONNULL|EXPORT|API|ALIGN|NODISCARD|VISIB|^__/;
const SPECIFIERS = new Set(
  `static inline extern virtual explicit friend constexpr consteval constinit typedef const volatile mutable register
  struct class union enum typename template thread_local _Noreturn __inline __inline__ __extension__`.split(/\s+/),
);
const NOT_MACROS = new Set(['__attribute__', '__declspec', '__asm__', '__asm', '__typeof__', '__extension__']);

/** A run of a declaration's words that acts as one: a name with its scopes and template arguments, or a bracket. */
interface Part {
  first: Word;
  last: Word;
  /** The last word of the parentheses that follow it. */
  call?: Word;
}

/**
 * Hides the preprocessor's lines, and the macros that decorate declarations (`API int f(void) NOTHROW;`), which no
 * grammar can tell from names. Function bodies are left as they are.
 */
export function maskMacros(text: string): Mask[] {
  const { masks, words } = maskPreprocessor(text, WORD);
  const closers = matchBrackets(words);
  for (let at = 0; at < words.length; ) {
    const { parts, end } = readHead(words, closers, at);
    for (const mask of macrosIn(parts, words[end]?.text, text)) masks.push(mask);
    at = words[end]?.text === '{' && !opensScope(parts) ? (closers[end] ?? end) + 1 : end + 1;
  }
  // The grammar lacks `= {}` as a default argument, and commas in a `decltype`.
  let decltypeEnd = 0;
  words.forEach(({ text: word, start }, at) => {
    if (word === '{' && words[at - 1]?.text === '=' && /^\{\}\s?[,)]/.test(text.slice(start, start + 4))) {
      masks.push({ start, end: start + 2, role: 'code', standIn: '0 ' });
    }
    const close = word === '(' && words[at - 1]?.text === 'decltype' ? words[closers[at] ?? -1] : undefined;
    if (close && start >= decltypeEnd && close.start > start + 1) {
      decltypeEnd = close.start;
      masks.push({ start: start + 1, end: close.start, role: 'code', standIn: '0'.padEnd(close.start - start - 1) });
    }
  });
  let end = 0;
  return masks
    .sort((a, b) => a.start - b.start)
    .filter((mask) => {
      if (mask.start < end) return false;
      end = mask.end;
      return true;
    });
}

/** For each opening bracket, the index of the one that closes it. `<` counts only where it is closed in time. */
function matchBrackets(words: Word[]): (number | undefined)[] {
  const closers = new Array<number | undefined>(words.length);
  const open: number[] = [];
  const top = () => words[open.at(-1) ?? -1]?.text;
  words.forEach(({ text }, at) => {
    if (text === '(' || text === '{' || text === '[') open.push(at);
    else if (text === '<' && /^(?!operator$)\w/.test(words[at - 1]?.text ?? '')) open.push(at);
    else if (text === '>' && top() === '<' && words[at - 1]?.text !== '-') closers[open.pop() ?? at] = at;
    else if (text === ')' || text === '}' || text === ']' || text === ';') {
      while (top() === '<') open.pop();
      if (text !== ';' && open.length > 0) closers[open.pop() ?? at] = at;
    }
  });
  return closers;
}

/** Reads up to the `;`, brace or access label that ends the head of a declaration. */
function readHead(words: Word[], closers: (number | undefined)[], from: number): { parts: Part[]; end: number } {
  const parts: Part[] = [];
  let at = from;
  for (let word = words[at]; word && !/^[;{}]$/.test(word.text); word = words[++at]) {
    const part = parts.at(-1);
    if (word.text === ':' && /^(?:public|protected|private)$/.test(part?.first.text ?? '')) break;
    const joined = word.text === '::' || part?.last.text === '::' || (word.text === '<' && closers[at] !== undefined);
    at = closers[at] ?? at;
    const last = words[at] ?? word;
    if (part && word.text === '(' && !part.call) part.call = last;
    else if (part && joined && !part.call && !(word.text === '::' && word.start > part.last.end)) part.last = last;
    else parts.push({ first: word, last });
  }
  return { parts, end: at };
}

function opensScope(parts: Part[]): boolean {
  const keyword = parts.findIndex(({ first }) => /^(?:namespace|class|struct|union|"C(?:\+\+)?")$/.test(first.text));
  const header = parts.slice(keyword, keyword + 4);
  return keyword >= 0 && header.every((part) => part.first.text !== '=' && (!part.call || isMacro(part)));
}

function isMacro({ first, last }: Part): boolean {
  return first === last && MACRO_NAME.test(first.text) && !NOT_MACROS.has(first.text);
}

function macrosIn(all: Part[], ending: string | undefined, text: string): Mask[] {
  const masks: Mask[] = [];
  const hide = ({ first, last, call }: Part, role: Mask['role']) =>
    masks.push({ start: first.start, end: (call ?? last).end, role });

  let from = 0;
  for (let part = all[0]; part && isMacro(part); part = all[++from]) {
    const gap = text.slice((part.call ?? part.last).end, all[from + 1]?.first.start ?? part.first.start);
    const alone = all[from + 1] ? gap.includes('\n') : ending === '}' || ending === undefined;
    const parted =
      !/^[ \t]*\n[ \t]*$/.test(gap) ||
      /^(?:public|protected|private|namespace|using)$/.test(all[from + 1]?.first.text ?? '');
    const name = part.first.text;
    if (!alone || !(parted || STATEMENT_MACRO.test(name) || (part.call && !ATTRIBUTE_MACRO.test(name)))) break;
    hide(part, 'code');
  }

  const stop = all.findIndex(({ first }, at) => at >= from && /^(?:[=:,]|operator)$/.test(first.text));
  const parts = all.slice(from, stop < 0 ? undefined : stop + (all[stop]?.first.text === 'operator' ? 1 : 0));
  const isName = (part: Part) => /^[\w:]/.test(part.first.text) && !SPECIFIERS.has(part.first.text);
  const declared = parts.findIndex(
    (part) => part.call && isName(part) && !isMacro(part) && !NOT_MACROS.has(part.first.text),
  );
  const isOperator = parts.at(-1)?.first.text === 'operator';
  const nameAt = declared >= 0 ? declared : isOperator ? parts.length - 1 : -1;
  if (nameAt < 0) {
    // `class API Name` keeps its last name, `struct NAME variable;` both.
    const names = parts.filter((part) => isName(part) && part.first.text !== 'final');
    if (ending === '{' && opensScope(parts))
      for (const part of names.slice(0, -1).filter(isMacro)) hide(part, 'decorator');
    return masks;
  }

  const before = parts.slice(0, nameAt).filter((part) => isName(part) && !NOT_MACROS.has(part.first.text));
  const macros = before.filter(isMacro);
  // With no other type in sight, as in `API HANDLE WINAPI open(void)`, one of the macros is the type.
  const pointsToFunction = /^ ?\(\*/.test(text.slice(parts[nameAt]?.last.end).slice(0, 3));
  const typed =
    pointsToFunction ||
    macros.length < before.length ||
    parts.some(({ first }) => first.text === 'explicit' || first.text === '~');
  const type = typed
    ? undefined
    : macros.findLast(({ first }) => !/API|CALL|DECL|INLINE|EXPORT|CONSTEXPR|ATTR|NODISCARD/.test(first.text));
  for (const part of macros) if (part !== type) hide(part, 'decorator');
  if (declared >= 0)
    for (const part of parts.slice(nameAt + 1)) if (isMacro(part) && ending !== undefined) hide(part, 'code');
  return masks;
}
