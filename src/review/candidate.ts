// The one record that travels through the stages. It gains its references, sentences and edit, or leaves with a reason.
import type { CommentFormat, DocContent } from '../comments/index.ts';
import { once } from '../languages/engine/once.ts';
import type { CodeSymbol, ColumnDescription, Edit } from '../languages/index.ts';
import type { Entry, Remembered, Subject } from '../memory/index.ts';
import type { Answer } from '../model/index.ts';
import { stemsOf } from '../text/index.ts';
import type { SourceFile } from './change/read-files.ts';
import type { Placed, Present } from './change/symbol-changes.ts';
import type { LackingColumn } from './complete/columns.ts';
import type { Lacking } from './complete/lacking.ts';
import type { Skipped, SkipReason, Suggestion } from './report.ts';
import { codeToShow } from './write/excerpt.ts';

/** A part of a comment that follows the summary. */
export interface Field {
  kind: 'parameter' | 'typeParameter' | 'returns' | 'yields' | 'throws';
  name: string | null;
  type: string | null;
  /** Null until a wording has passed the name guard. */
  description: Sentence | null;
}

/** One way to say something, before it is verified. */
export interface Wording<Reference = Remembered> extends Answer {
  /** The references that were in its prompt. */
  shown: Reference[];
  /** Given when the text is this reference's own, and not the model's. */
  copied?: Reference;
}

/** A wording that the discriminator has scored. */
export interface Sentence<Reference = Remembered> {
  text: string;
  /** The chance that it is true and worth taking. */
  confidence: number;
  /** Whether that reaches the threshold. */
  isSure: boolean;
  /** The comment that it drew on. */
  reference: Reference | null;
  /** What the confidence was worked out from. */
  evidence?: Record<string, number>;
}

/** As much of a candidate as writing and verifying need. A benchmark's row is no more than this. */
export interface Draft<Reference extends Remembered = Remembered> {
  subject: Subject;
  /** What a comment may name besides what the subject holds, such as its supertypes. */
  related: string[];
  /** Recalled comments, best first. */
  references: Reference[];
  /** Without it, the discriminator's own threshold holds. */
  minConfidence?: number;
  /** Given where a text that says no more than the declaration is of no use. It tells whether one is such. */
  refusesPlain?: (text: string) => boolean;
  /** Whether a person has turned this summary down, and how many further wordings to weigh in its place. */
  declines?: (text: string) => boolean;
  moreWordings?: number;
  summary: Sentence<Reference> | null;
  fields: Field[];
  skipped: { reason: SkipReason; detail?: string } | null;
}

export interface Candidate extends Draft<Entry> {
  change: Present;
  /** True for further comments that must not be recalled for it. */
  hides?(entry: Entry): boolean;
  comment?: { content: DocContent; format: CommentFormat };
  /** Set when it gets no summary, and only the entries or columns that it lacks. */
  completes?: true;
  lacking?: Lacking;
  columns?: LackingColumn[];
  /** What words were found for, of those entries or columns. */
  added?: Required<Pick<Suggestion, 'detail' | 'confidence' | 'reference'>> & { columns?: ColumnDescription[] };
  edit?: Edit;
}

/** How far from a symbol, in symbols, one that shares its name may stand and still be named by its comment. */
const SIBLING_REACH = 20;

export function draftOf<Reference extends Remembered>(subject: Subject, related: string[] = []): Draft<Reference> {
  return { subject, related, references: [], summary: null, fields: [], skipped: null };
}

/** `files` are the others of its change, with its own. */
export function draftAt({ file, symbol }: Placed, files = alone(file)): Draft<Entry> {
  const { qualifiedName: name, kind, signature, facts, supertypes } = symbol;
  const subject = {
    language: file.language.id,
    path: file.path,
    name,
    kind,
    code: codeToShow({ file, symbol }, files),
  };
  return draftOf(subject, [file.language.name, signature, ...facts, ...supertypes, ...siblingsOf(file, symbol)]);
}

export function candidateOf(change: Present, files?: SourceFile[]): Candidate {
  return { ...draftAt(change.after, files), change };
}

/** A summary that no model wrote. */
export function certain(text: string): Sentence<Entry> {
  return { text, confidence: 1, isSure: true, reference: null };
}

export function referenceTo({ path, name, commit, line, repository }: Entry): Suggestion['reference'] {
  return { path, symbol: name, commit, line, ...(repository && { repository }) };
}

/** Those that are still in the running. */
export function remaining<D extends Draft>(drafts: D[]): D[] {
  return drafts.filter(({ skipped }) => !skipped);
}

export function asSkipped({ after }: Present, skipped: NonNullable<Draft['skipped']>): Skipped {
  return { path: after.file.path, symbol: after.symbol.qualifiedName, ...skipped };
}

/** Always the same list, so that it is indexed once. */
const alone = once((file: SourceFile) => [file]);

const positions = new WeakMap<SourceFile, Map<CodeSymbol, number>>();

/** The neighbours that it is a variant of, as `verifyCalldata` is of `verify`. */
function siblingsOf(file: SourceFile, symbol: CodeSymbol): string[] {
  const { symbols } = file.parsed;
  if (!positions.has(file)) positions.set(file, new Map(symbols.map((each, index) => [each, index])));
  const at = positions.get(file)?.get(symbol) ?? 0;
  const own = new Set(stemsOf(symbol.name));
  return symbols
    .slice(Math.max(0, at - SIBLING_REACH), at + SIBLING_REACH)
    .filter(({ container, name }) => container === symbol.container && stemsOf(name).every((word) => own.has(word)))
    .map(({ name }) => name);
}
