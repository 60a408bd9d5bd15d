import type { Word } from '../engine/preprocessor.ts';

/** For each opening bracket, the index of the word that closes it. */
export type Closers = (number | undefined)[];

/** `<` counts only where it does not look like a comparison, and is closed before the bracket around it. */
export function matchBrackets(words: Word[]): Closers {
  const closers: Closers = new Array(words.length);
  const open: number[] = [];
  const top = () => words[open.at(-1) ?? -1]?.text;
  words.forEach(({ text, start, end }, at) => {
    if (text === '(' || text === '{' || text === '[') open.push(at);
    else if (text === ')' || text === '}' || text === ']' || text === ';') {
      while (top() === '<') open.pop();
      if (text !== ';' && open.length > 0) closers[open.pop() ?? at] = at;
    } else if (text === '<' || text === '>') {
      const [before, after] = [words[at - 1], words[at + 1]];
      const touchesNext = after?.start === end;
      const compares = touchesNext ? after.text === '=' : before?.end !== start && /^\w/.test(after?.text ?? '');
      if (text === '<' && !compares && /^(?!operator$)\w/.test(before?.text ?? '')) open.push(at);
      const closes = text === '>' && before?.text !== '-' && !(touchesNext && compares);
      if (closes && top() === '<') closers[open.pop() ?? at] = at;
    }
  });
  return closers;
}
