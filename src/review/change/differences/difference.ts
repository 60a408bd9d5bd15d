/**
 * What can differ between two versions of a symbol. Each speaks of the symbol's own code, and not of what it calls.
 * `before` and `after` hold code as written, cut short with `…` where it is long.
 */
export type DifferenceKind =
  /** A parameter added or removed, as written. `name` is its name. */
  | 'parameter'
  | 'parameter-name'
  /** These three are of the parameter `name`. A default is `optional` where the language gives none. */
  | 'parameter-type'
  | 'default'
  | 'keyword-only'
  /** The names of the parameters that both versions have. */
  | 'parameter-order'
  /** The declared result. Null where there is none, or none is declared. */
  | 'result-type'
  | 'visibility'
  /** A keyword such as `async`, `static` or `payable`. */
  | 'modifier'
  /** Also an annotation, an attribute, or a modifier that a Solidity function invokes. */
  | 'decorator'
  | 'deprecation'
  | 'supertype'
  /** Any other edit of the declaration's head. */
  | 'signature'
  /** What it throws, raises, reverts with or returns as its error; or `panic`. */
  | 'error'
  /** An assertion, or a condition under which it leaves early. `name` is the statement by which it leaves. */
  | 'guard'
  /** The head of any other `if` or `while`. */
  | 'condition'
  /** A name that only one version calls, or one put in the place of another. */
  | 'call'
  | 'event'
  /** A value that only one version holds, or one put in the place of another, in the code `name`. */
  | 'literal'
  /** A `return` that only one version has, or that was edited. */
  | 'result'
  /** A name that gave way to another wherever it stood. */
  | 'name'
  | 'statement'
  /** The same statements, in another order or nested otherwise. `name` is one that has another place in the order. */
  | 'arrangement'
  /** Some of its code is now in the new symbol `after`, or came from the removed symbol `before`. */
  | 'moved-code'
  /** Parts of a query, in an SQL file or a string. A `column` is one of its result. */
  | 'table'
  | 'join'
  | 'filter'
  | 'selection'
  | 'column'
  /** The state variables of a Solidity contract, from the first that lost its place. */
  | 'storage-order'
  | 'imports'
  /** The doc comment of a type whose members changed too. */
  | 'doc'
  /** These two are given only where the code means what it did. */
  | 'comment'
  | 'formatting';

/** `before` is null for what was added, and `after` for what was taken out. */
export interface Difference {
  kind: DifferenceKind;
  before: string | null;
  after: string | null;
  name?: string;
  /** In the new version, or in the old for what was taken out. */
  line?: number;
  /**
   * For an error: the calls changed too, so it may only have moved into a callee, or out of one. For a column: a `*` or
   * a macro may give it still.
   */
  mayHaveMoved?: true;
  /** For a new condition: the first statement under it. */
  holds?: string;
  /** For an arrangement: a statement that `name` used to follow and now precedes, or the reverse. */
  precedes?: string;
  follows?: string;
  /** The new symbol in which it is, for an edit of code that moved there. */
  within?: string;
}

/** One difference for each text that only one side has. */
export function eitherSide(kind: DifferenceKind, before: string[], after: string[]): Difference[] {
  const [old, now] = [new Set(before), new Set(after)];
  return [
    ...[...now].filter((text) => !old.has(text)).map((text) => ({ kind, before: null, after: text })),
    ...[...old].filter((text) => !now.has(text)).map((text) => ({ kind, before: text, after: null })),
  ];
}
