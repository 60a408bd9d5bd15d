import type { CodeSymbol } from '../../src/languages/index.ts';
import type { Declaration } from './witnesses.ts';

/** `local` is inside a function's body, and so no symbol. */
export type Outcome = 'read' | 'partly-read' | 'local' | 'unread';

const CALLABLE = ['function', 'method', 'constructor'];

/**
 * What became of a declaration that a witness found. It is unread unless docwren gives a sound symbol that starts on
 * its line or has its name there, so one that the parser lost without noticing counts too.
 */
export function outcomeOf({ name, line }: Declaration, symbols: CodeSymbol[], lines: string[]): Outcome {
  const around = symbols.filter(
    ({ range, traits }) => range.startLine <= line && line <= range.endLine && !traits.includes('syntax-error'),
  );
  const own = around.findLast((symbol) => spelling(symbol.name) === spelling(name) || symbol.range.startLine === line);
  if (own) return own.traits.includes('partly-read') ? 'partly-read' : 'read';
  // A function that has swallowed its neighbour is indented as that one is.
  const indentAt = (at: number) => lines[at - 1]?.search(/\S/) ?? 0;
  const isLocal = around.some(
    ({ kind, range }) => CALLABLE.includes(kind) && indentAt(range.startLine) < indentAt(line),
  );
  return isLocal ? 'local' : 'unread';
}

/** Tools differ in how they write an operator, a quoted or qualified name and a specialization. */
function spelling(name: string): string {
  return /^operator\b/.test(name) ? 'operator' : name.replace(/^r#|[`\s]|<.*|^[\w.]+\./g, '');
}
