import type { CodeDetails, FileDetails, Step, Value } from '../details.ts';
import { digestOf } from '../identity.ts';
import type { CodeSymbol } from '../symbol.ts';
import { readColumn, readConstraint } from './columns.ts';
import { Cursor, keywords, splitList } from './text/cursor.ts';
import { readDefinition } from './text/definition.ts';
import type { Source } from './text/source.ts';
import { type Token, tokenize } from './text/tokens.ts';

const ROLES: Record<string, Step['role']> = {
  SELECT: 'selection',
  RETURNING: 'selection',
  FROM: 'table',
  JOIN: 'join',
  WHERE: 'filter',
  HAVING: 'filter',
  QUALIFY: 'filter',
};
const CLAUSES = keywords(`SELECT RETURNING FROM WHERE HAVING QUALIFY GROUP ORDER LIMIT OFFSET UNION EXCEPT INTERSECT SET
  VALUES WITH BEGIN DECLARE RETURN RAISE PERFORM ELSIF LOOP`);
const JOINS = keywords('LEFT RIGHT FULL INNER CROSS NATURAL OUTER JOIN');
const NO_CONTENT = /^(?:[^\p{L}\p{N}]+|SELECT|BEGIN|END|DECLARE|AS|WITH|ELSE|THEN|IF|LOOP)$/u;

/** The clauses of the symbols with these keys, and every table's columns. */
export function readSqlDetails(source: Source, symbols: CodeSymbol[], keys: string[]): FileDetails {
  const wanted = new Set(keys);
  const details = new Map<string, CodeDetails>();
  const values: Value[] = [];
  const own = symbols.map((): Token[] => []);
  const rest: Token[] = [];
  let at = 0;
  for (const token of tokensOf(source)) {
    while (token.line > (symbols[at]?.range.endLine ?? token.line)) at++;
    const symbol = symbols[at];
    const isInside = symbol && (token.line >= symbol.range.startLine || (symbol.kind === 'query' && at === 0));
    (isInside ? (own[at] as Token[]) : rest).push(token);
  }
  symbols.forEach((symbol, index) => {
    const tokens = own[index] as Token[];
    const cursor = new Cursor(tokens, readDefinition(tokens)?.next ?? 0);
    const elements = symbol.kind === 'table' && symbol.columns ? splitList(cursor.group() ?? []) : [];
    const isColumn = (element: Token[]) => !readConstraint(element);
    values.push(...elements.filter(isColumn).map((element) => columnOf(element, symbol)));
    if (!wanted.has(symbol.key)) return;
    const others = elements.filter((element) => !isColumn(element)).map((element) => stepOf(element, 'statement'));
    const steps = elements.length > 0 ? [...others, ...stepsOf(cursor.rest())] : stepsOf(tokens);
    const columns = new Set(elements.filter(isColumn).flat());
    details.set(
      symbol.key,
      detailsOf(
        tokens.filter((token) => !columns.has(token) && !(columns.size > 0 && token.key === ',')),
        steps,
      ),
    );
  });
  return { symbols: details, values, rest: detailsOf(rest, stepsOf(rest)) };
}

/** The code as written: with every branch of a template, a token for each of its tags, and quoted bodies opened. */
function tokensOf({ text, jinja, dialect }: Source): Token[] {
  let plain = '';
  for (const { start, end } of jinja) {
    // A tag reads as one name, and a template's comment as nothing.
    const filler = text[start + 1] === '#' ? ' ' : '_';
    if (start >= plain.length) plain += text.slice(plain.length, start) + filler.repeat(end - start);
  }
  plain += text.slice(plain.length);
  const open = (from: number, to: number): Token[] =>
    tokenize(plain.slice(from, to), dialect).flatMap((token) => {
      const [start, end] = [from + token.start, from + token.end];
      const quote = token.kind === 'string' && from === 0 ? /^\$\w*\$/.exec(token.text)?.[0] : undefined;
      if (quote) return open(start + quote.length, end - quote.length);
      const written = text.slice(start, end);
      const key = written === token.text ? token.key : '';
      return token.kind === 'comment' ? [] : [{ ...token, start, end, key, text: written.replace(/\s+/g, ' ') }];
    });
  let [read, line] = [0, 1];
  return open(0, plain.length).map((token) => {
    for (; read < token.start; read++) if (text[read] === '\n') line++;
    return { ...token, line, endLine: line };
  });
}

/** Cuts at each clause, and between the items of its list. The brackets of a call hold together. */
function stepsOf(tokens: Token[]): Step[] {
  const steps: Step[] = [];
  const frames: { role: Step['role']; isQuery: boolean }[] = [];
  let frame: (typeof frames)[number] = { role: 'statement', isQuery: true };
  let run: Token[] = [];
  let cases = 0;
  const cut = (role = frame.role) => {
    if (run.some(({ key, kind }) => kind !== 'number' && !NO_CONTENT.test(key))) steps.push(stepOf(run, frame.role));
    run = [];
    frame.role = role;
  };
  tokens.forEach((token, at) => {
    const { key } = token;
    const [previous = '', next = ''] = [tokens[at - 1]?.key, tokens[at + 1]?.key];
    if (key === '(') {
      const isQuery = next === 'SELECT' || next === 'WITH';
      if (isQuery) cut();
      else run.push(token);
      frames.push(frame);
      frame = { role: isQuery ? 'statement' : frame.role, isQuery };
      return;
    }
    if (key === ')' && frames.length > 0) {
      if (frame.isQuery) cut();
      else run.push(token);
      frame = frames.pop() as typeof frame;
      return;
    }
    if (key === 'CASE') cases++;
    else if (key === 'END' && cases > 0) cases--;
    if (!frame.isQuery || (cases > 0 && key !== ';')) run.push(token);
    else if (key === ';') cut('statement');
    else if (key === ',' && (frame.role !== 'statement' || run.length === 0 || run.some((one) => one.key === '=')))
      cut();
    else if (key === 'THEN' || /^\{(?:%|\{\W*config\()/.test(token.text)) {
      const { role } = frame;
      if (key !== 'THEN') cut('statement');
      run.push(token);
      cut(key === 'THEN' ? 'statement' : role);
    } else {
      if (JOINS.has(key) && !JOINS.has(previous) && (key === 'JOIN' || JOINS.has(next))) cut('join');
      else if (CLAUSES.has(key) && previous !== '.' && !(key === 'FROM' && /^(?:DISTINCT|DELETE)$/.test(previous))) {
        cut(ROLES[key] ?? 'statement');
      } else if (/^(?:AND|OR)$/.test(key) && frame.role === 'filter' && tokens[at - 2]?.key !== 'BETWEEN') cut();
      // The first item of a list is no other for the keyword before it.
      if (run.length > 0 || !/^(?:SELECT|WHERE|AND|BEGIN|DECLARE)$/.test(key)) run.push(token);
    }
  });
  cut();
  return steps;
}

function stepOf(tokens: Token[], role: Step['role']): Step {
  const text = tokens
    .map(({ text, start }, at) => (at > 0 && tokens[at - 1]?.end !== start ? ` ${text}` : text))
    .join('');
  return { text, words: tokens.map(wordOf), role, line: tokens[0]?.line ?? 1 };
}

function wordOf({ key, text, kind }: Token): string {
  return key || (kind === 'string' ? text : text.replaceAll(' ', ''));
}

function detailsOf(tokens: Token[], steps: Step[]): CodeDetails {
  const literals = tokens.filter(({ kind }) => kind === 'string' || kind === 'number');
  return {
    header: null,
    modifiers: [],
    decorators: [],
    steps,
    calls: [],
    failures: [],
    events: [],
    literals: literals.map(({ text, line }) => ({ text, line })),
    shape: digestOf(tokens.map(wordOf)),
    hasBody: true,
  };
}

function columnOf(tokens: Token[], table: CodeSymbol): Value {
  const column = readColumn(tokens);
  const declaration = stepOf(tokens, 'statement');
  const isFilled = column.default !== null || /serial|generated|identity|increment/i.test(declaration.text);
  return {
    name: column.name,
    container: table.qualifiedName,
    kind: 'column',
    visibility: 'public',
    type: column.type || null,
    value: column.default,
    declaration,
    isRequired: column.notNull && !isFilled,
    range: { startLine: declaration.line, endLine: tokens.at(-1)?.line ?? declaration.line },
  };
}
