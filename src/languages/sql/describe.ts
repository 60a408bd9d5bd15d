import { effectsOf } from './effects.ts';
import { Analyser } from './facts/analyser.ts';
import { startsQuery } from './facts/body.ts';
import { describeUsage, Usage } from './facts/usage.ts';
import { readDefinition } from './text/definition.ts';
import { readSource } from './text/source.ts';

/**
 * One plain line about the SQL in a string literal; empty when it is not SQL. A query counts only if a parser accepts
 * it, since prose can start with "Select" or "Update" too. Needs `loadPostgresParser()` to have finished.
 */
export function describeSql(text: string): string {
  const { statements, dialect } = readSource(text);
  const analyser = new Analyser(dialect);
  const phrases = statements.flatMap((statement) => {
    const { code } = statement;
    if (readDefinition(code)) return analyser.accepts(code) ? effectsOf(statement, dialect) : [];
    const usage = new Usage();
    const start = code.findIndex((token) => token.key !== '(');
    return startsQuery(code, start) && !readsAsProse(text) && analyser.read(code, usage) ? describeUsage(usage) : [];
  });
  return [...new Set(phrases)]
    .map((phrase, index) => (index === 0 ? phrase : phrase[0]?.toLowerCase() + phrase.slice(1)))
    .join('; ');
}

/** "Select one from the list" is valid SQL, in which `list` is an alias of the table `the`. */
function readsAsProse(text: string): boolean {
  return /\bfrom (?:the|a|an|this|that|your|our|my|each|any|all) [a-z]+[.!]?\s*$/i.test(text) && !/[*=(,]/.test(text);
}
