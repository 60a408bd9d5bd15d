import { posix } from 'node:path';
import type { Parameter } from '../symbol.ts';
import { type Declaration, factsOf } from './declarations.ts';
import type { Analyser } from './facts/analyser.ts';
import { queriesIn, startsQuery } from './facts/body.ts';
import { resultColumns } from './result-columns.ts';
import { Cursor } from './text/cursor.ts';
import { isTemporary, readDefinition } from './text/definition.ts';
import type { Source } from './text/source.ts';
import type { Statement } from './text/statements.ts';
import { isName, type Token, unquote } from './text/tokens.ts';

/** A named query, or a file's one bare query. */
export function declareQuery(name: string, code: Token[], analyser: Analyser): Declaration {
  const facts = factsOf(code, analyser);
  return {
    kind: 'query',
    qualifiedName: name,
    parameters: namedParameters(code),
    returns: [],
    header: [],
    quotedBody: [],
    facts,
    columns: resultColumns(code),
  };
}

/** The statement that a file exists for, if it has one query and otherwise only sets that query up. */
export function bareQueryOf({ statements, jinja }: Source): Statement | null {
  const [main, other] = statements.filter(({ code }) => !isSetUp(code));
  if (!main || other) return null;
  const { code } = main;
  const start = code.findIndex((token) => token.key !== '(');
  // A template may leave the query's first words, or all of it, to a macro.
  if (jinja.length > 0 && !readDefinition(code)) return main;
  if (!startsQuery(code, start) || code[start]?.key === 'TRUNCATE' || queriesIn(code).length === 0) return null;
  const seedsRows =
    code[0]?.key === 'INSERT' && !code.some(({ key, kind }) => key === 'SELECT' || kind === 'placeholder');
  return seedsRows ? null : main;
}

export function nameOfFile(path: string): string {
  return posix.parse(path).name;
}

function isSetUp(code: Token[]): boolean {
  const definition = readDefinition(code);
  if (definition) return isTemporary(definition);
  return /^(?:SET|USE|DECLARE|PRAGMA)$/.test(code[0]?.key ?? '') && queriesIn(code).length === 0;
}

/** `:id`, `@id`, `%(id)s` and `sqlc.arg(id)`. Positional placeholders have no name to document. */
function namedParameters(code: Token[]): Parameter[] {
  const names = code.flatMap((token, index) => {
    if (token.kind === 'placeholder')
      return /^(?::(?:[a-z]+\*?:)?|@|\$|%\()['"]?(\p{L}[\p{L}\p{N}_-]*)/u.exec(token.text)?.[1] ?? [];
    const cursor = new Cursor(code, index);
    const argument = cursor.take('SQLC . ARG (', 'SQLC . NARG (', 'SQLC . SLICE (') ? cursor.peek() : undefined;
    return argument && (argument.kind === 'string' || isName(argument)) ? unquote(argument) : [];
  });
  return [...new Set(names)].map((name) => ({ name, type: null, default: null }));
}
