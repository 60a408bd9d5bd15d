import type { CodeDetails, Excerpt } from '../../../languages/index.ts';
import type { Difference, DifferenceKind } from './difference.ts';
import { shortened } from './excerpts.ts';
import { stepDifferences } from './steps.ts';

/** A body, and the errors that its symbol is known to throw. */
export interface Code {
  details: CodeDetails;
  throws: string[];
}

const lastName = (path: string) => /[\p{L}\p{N}_$]+(?=[!?]?$)/u.exec(path)?.[0] ?? path;

/** What differs between two bodies. */
export function codeDifferences(before: Code, after: Code): Difference[] {
  const own = ({ details }: Code) => details.steps.filter(({ role }) => role !== 'import');
  const steps = stepDifferences(own(before), own(after));
  const [oldNames, names] = [namesIn(before), namesIn(after)];
  const told = new Set(
    steps.filter(({ kind }) => /^(?:name|call|literal)$/.test(kind)).flatMap((one) => [one.before, one.after]),
  );

  // A name that the other version holds at all, in a macro or a string perhaps, may be used there in the same way.
  const exclusive = (kind: DifferenceKind, read: (code: Code) => Excerpt[], isTold = (_: string) => false) => {
    const only = (code: Code, other: Set<string>) =>
      distinct(read(code), ({ text }) => lastName(text)).filter(
        ({ text }) => !other.has(lastName(text)) && !isTold(text),
      );
    return sides(kind, only(before, names), only(after, oldNames));
  };
  const errors = exclusive('error', ({ throws, details }) => [
    ...throws.map((text) => ({ text, line: 0 })),
    ...details.failures,
  ]);
  const thrown = new Set([...before.throws, ...after.throws].map(lastName));
  const calls = exclusive(
    'call',
    ({ details }) => details.calls,
    (text) => thrown.has(lastName(text)),
  );
  const couldMove = ({ after: isAdded }: Difference) => calls.some((call) => (isAdded ? call.before : call.after));

  const literals = ({ details }: Code, other: Code) => {
    const held = new Set([
      ...other.details.literals.map(({ text }) => text),
      ...other.details.steps.flatMap(({ words }) => words),
    ]);
    return distinct(details.literals, ({ text }) => text).filter(({ text }) => !held.has(text) && !told.has(text));
  };
  return [
    ...errors.map((error) => (couldMove(error) ? { ...error, mayHaveMoved: true as const } : error)),
    ...exclusive('event', ({ details }) => details.events),
    ...steps,
    ...calls.filter((call) => !told.has(lastName(call.before ?? call.after ?? ''))),
    ...sides('literal', literals(before, after), literals(after, before)),
  ];
}

function namesIn({ details, throws }: Code): Set<string> {
  const failures = details.failures.map(({ text }) => text);
  const code = [...details.steps.map(({ text }) => text), ...throws, ...failures].join(' ');
  return new Set(code.match(/[\p{L}\p{N}_$]+/gu)?.flatMap((word) => [word, word.replace(/^\$/, '')]));
}

function distinct(excerpts: Excerpt[], keyOf: (excerpt: Excerpt) => string): Excerpt[] {
  const seen = new Set<string>();
  return excerpts.filter((excerpt) => !seen.has(keyOf(excerpt)) && seen.add(keyOf(excerpt)));
}

function sides(kind: DifferenceKind, removed: Excerpt[], added: Excerpt[]): Difference[] {
  const at = (line: number) => line > 0 && { line };
  return [
    ...added.map(({ text, line }) => ({ kind, before: null, after: shortened(text), ...at(line) })),
    ...removed.map(({ text, line }) => ({ kind, before: shortened(text), after: null, ...at(line) })),
  ];
}
