// The library's types come from here, so it imports only files whose own types need nothing of Node's.
import type { Value } from '../../languages/details.ts';
import type { LineRange, SymbolKind } from '../../languages/symbol.ts';
import type { Difference } from '../change/differences/difference.ts';
import type { Skipped } from '../report.ts';

export type { Difference, DifferenceKind } from '../change/differences/difference.ts';

export interface Place {
  path: string;
  line: number;
}

/** `present` when paths were asked for, and so there is no change to speak of. */
export type ChangeKind = 'added' | 'changed' | 'removed' | 'renamed' | 'moved' | 'present';

export interface SymbolSummary {
  path: string;
  symbol: string;
  kind: SymbolKind;
  language: string;
  visibility: 'public' | 'protected' | 'private';
  /** Whether it is test code in an ordinary file. */
  isTest: boolean;
  change: ChangeKind;
  /** For an added or removed one, whether another of its name stands in both versions, as an overload does. */
  isVariant: boolean;
  /** In the old file for a removed symbol. */
  range: LineRange;
  signature: string;
  /** Where it was, when it was changed, renamed or moved. */
  previous: { path: string; symbol: string; signature: string } | null;
  differences: Difference[];
  /** What it is for, in one sentence. */
  summary: string | null;
  /** Whether `summary` is the author's own comment or the model's. */
  source: 'comment' | 'model' | null;
  /** What the SQL in its string literals does. */
  sql: string[];
}

/** A constant, variable, field, enum case, state variable, column or re-exported name. */
export interface ValueSummary {
  path: string;
  name: string;
  /** The type or table that holds it. */
  container: string | null;
  kind: Value['kind'];
  visibility: Value['visibility'];
  change: Exclude<ChangeKind, 'present'>;
  /** In the old file for a removed one. */
  range: LineRange;
  type: string | null;
  value: string | null;
  declaration: string;
  previous: Pick<ValueSummary, 'path' | 'name' | 'type' | 'value' | 'declaration' | 'visibility'> | null;
}

export interface BreakingChange extends Place {
  /** The symbol, value, table or column. */
  name: string;
  /** Whether `line` counts in the old file. */
  isRemoved: boolean;
  /** True where code that used it as it was must fail. False where that depends on how it was used. */
  isCertain: boolean;
  /** What happened to it, where `differences` does not say. Code stands between backticks. */
  reason: string | null;
  differences: Difference[];
  /** Uses that the change left as they were. A use that might be of a namesake is left out, so there may be more. */
  callers: Place[];
}

export type FileGroup = 'code' | 'dependencies' | 'tests' | 'docs' | 'settings' | 'ci' | 'generated' | 'other';

export interface FileSummary {
  path: string;
  previousPath: string | null;
  change: 'added' | 'changed' | 'removed' | 'renamed';
  group: FileGroup;
  /** Null for a binary file, a link or a submodule. */
  lines: { added: number; removed: number } | null;
  /** In the code that belongs to no symbol or value. */
  differences: Difference[];
  notes: FileNote[];
}

/** A test, a section of a document, a changelog's entry, a setting, or failing those a line, or only white space. */
export interface FileNote {
  kind: 'test' | 'section' | 'entry' | 'setting' | 'line' | 'spacing';
  name: string;
  change: 'added' | 'changed' | 'removed';
  before?: string;
  after?: string;
}

export interface DependencyChange {
  path: string;
  name: string;
  /** Null where it is not listed. */
  before: Requirement | null;
  after: Requirement | null;
}

export interface Requirement {
  /** As written. Empty where none is given. */
  version: string;
  /** As the manifest calls it, such as `devDependencies` or `test`. Empty for the ordinary ones. */
  group: string;
  /** The extras or features that are asked for, sorted, if any are. */
  features?: string[];
}

export interface SummaryReport {
  version: 1;
  breaking: BreakingChange[];
  symbols: SymbolSummary[];
  values: ValueSummary[];
  schema: (Place & { text: string })[];
  dependencies: DependencyChange[];
  /** Every changed file. */
  files: FileSummary[];
  skipped: Skipped[];
}
