// A closer reading of a file than `ParsedFile` holds. It is made on request, to tell two versions of a symbol apart.
import type { CodeSymbol, LineRange, ValueKind } from './symbol.ts';

/** A piece of code as written, on one line. */
export interface Excerpt {
  text: string;
  line: number;
}

/** A simple statement, the head of a compound one, or a part of an SQL clause. */
export interface Step extends Excerpt {
  /** Its tokens, blind to layout and to the kind of quotes. */
  words: string[];
  /** A `guard` is an assertion, or a condition under which the code only leaves. */
  role: 'statement' | 'condition' | 'guard' | 'result' | 'import' | 'table' | 'join' | 'filter' | 'selection';
  /** The statement by which a guard leaves. */
  exit?: string;
}

/** What a symbol's own code holds, without its members and values. */
export interface CodeDetails {
  /** The declaration after its decorators and up to its body. */
  header: Step | null;
  /** Keywords of the header, such as `async`, `static` or `payable`. */
  modifiers: string[];
  /** Decorators, annotations, attributes, and the modifiers that a Solidity function invokes. */
  decorators: string[];
  steps: Step[];
  /** The name that each call is made by. */
  calls: Excerpt[];
  /** Failures that `CodeSymbol.throws` has no type for: `panic`, and the errors that Go and Rust return. */
  failures: Excerpt[];
  /** The Solidity events that it emits. */
  events: Excerpt[];
  literals: Excerpt[];
  /** Equal for two bodies that a formatter could turn into each other. */
  shape: string;
  hasBody: boolean;
}

/** A name that holds a value, outside any function. */
export interface Value {
  name: string;
  /** The qualified name of the type or table that holds it. */
  container: string | null;
  /** An `export` passes on a name declared elsewhere. */
  kind: ValueKind | 'column' | 'export';
  visibility: CodeSymbol['visibility'];
  type: string | null;
  value: string | null;
  /** The whole declaration. */
  declaration: Step;
  /** Whether whoever builds its container must give it. */
  isRequired: boolean;
  range: LineRange;
}

export interface FileDetails {
  /** By `key`, for the symbols that were asked for. */
  symbols: Map<string, CodeDetails>;
  /** In source order. */
  values: Value[];
  /** The code that belongs to no symbol or value. */
  rest: CodeDetails;
}
