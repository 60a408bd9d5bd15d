import { createRequire } from 'node:module';
import { createContext, Script } from 'node:vm';
import { loadModule, parseSync } from 'libpg-query';
import type { Parser } from 'node-sql-parser';
import { nesting } from '../text/cursor.ts';
import { UNKNOWN } from '../text/jinja.ts';
import { type Dialect, spell, type Token, unquote } from '../text/tokens.ts';
import { readDialectTree } from './dialect-tree.ts';
import { plainSql } from './plain-sql.ts';
import { readPostgresTree } from './postgres-tree.ts';
import { aliasesIn, scanTables } from './token-scan.ts';
import { Usage } from './usage.ts';

/**
 * node-sql-parser takes exponential time on a few nested parentheses. It gets this much processor time for a file,
 * after which the file's other statements go straight to Postgres's parser.
 */
const FILE_MS = 600;
const MOST_TOKENS = 20_000;
const DEEPEST_NESTING = 200;

const GRAMMARS: Partial<Record<Dialect, string>> = {
  mysql: 'mysql',
  sqlite: 'sqlite',
  tsql: 'transactsql',
  bigquery: 'bigquery',
  snowflake: 'snowflake',
};

const require = createRequire(import.meta.url);
const sandbox = createContext({ run: (): unknown => null });
const runInSandbox = new Script('run()');

/** Must have finished before an {@link Analyser} is used. */
export function loadPostgresParser(): Promise<void> {
  return loadModule();
}

/** Reads one file's queries with the best parser that accepts each. */
export class Analyser {
  #spentMs = 0;

  constructor(private readonly dialect: Dialect) {}

  /** Adds what `query` does to `usage`, and says whether a parser accepted it. If none did, only tables are noted. */
  read(query: Token[], usage: Usage): boolean {
    const firstWrite = usage.writes.length;
    const parsed =
      isWithinLimits(query) &&
      (this.#readAsDialect(query, usage, GRAMMARS[this.dialect]) ||
        readAsPostgres(query, usage) ||
        // Text with no sign of its database is most often MySQL when it is not Postgres.
        (this.dialect === 'standard' && this.#readAsDialect(query, usage, GRAMMARS.mysql)));
    if (!parsed) scanTables(query, usage);
    usage.endStatement(firstWrite, aliasesIn(query));
    return parsed;
  }

  /** Whether any parser accepts `statement`, which need not be a query. */
  accepts(statement: Token[]): boolean {
    return this.read(statement, new Usage());
  }

  #readAsDialect(query: Token[], usage: Usage, grammar: string | undefined): boolean {
    const timeout = Math.floor(FILE_MS - this.#spentMs);
    if (!grammar || timeout < 1 || /^(?:MERGE|TRUNCATE)$/.test(query[0]?.key ?? '')) return false;
    // BigQuery's grammar takes the FROM of a deletion for the table's name.
    if (grammar === 'bigquery' && query[0]?.key === 'DELETE') return false;
    const parser: Parser = new (require(`node-sql-parser/build/${grammar}`).Parser)();
    const sql = spell(query, (token, index) => neutral(token, query[index - 1]) ?? token.text);
    sandbox.run = () => parser.astify(sql, { database: grammar });
    const [started, used] = [performance.now(), process.cpuUsage()];
    const tree = attempt(() => runInSandbox.runInContext(sandbox, { timeout }));
    const { user, system } = process.cpuUsage(used);
    this.#spentMs += Math.min(performance.now() - started, (user + system) / 1000);
    if (tree) readDialectTree(tree, usage);
    return tree !== null;
  }
}

/** Whether Postgres refuses a statement, however its placeholders are read. */
export function postgresRejects(statement: Token[]): boolean {
  return isWithinLimits(statement) && parsePostgres(statement) === null;
}

function readAsPostgres(query: Token[], usage: Usage): boolean {
  const tree = parsePostgres(plainSql(query));
  if (!tree) return false;
  const spellings = new Map(query.toReversed().map(({ text }) => [text.toLowerCase(), text]));
  readPostgresTree(tree, usage, (name) => spellings.get(name) ?? name);
  return true;
}

function parsePostgres(statement: Token[]): unknown {
  const adapted = spell(statement, (token, index) => {
    const quoted = token.kind === 'quoted' ? `"${unquote(token).replaceAll('"', '""')}"` : token.text;
    return neutral(token, statement[index - 1]) ?? quoted;
  });
  // `?` and `@` are also operators.
  return attempt(() => parseSync(adapted)) ?? attempt(() => parseSync(spell(statement)));
}

/** A form of a string, placeholder or temporary table that every grammar accepts. */
function neutral(token: Token, previous: Token | undefined): string | null {
  if (token.kind === 'string') return "'x'";
  if (token.kind !== 'placeholder' && !/^#./.test(token.key) && !token.text.startsWith(UNKNOWN)) return null;
  if (/^(?:LIMIT|OFFSET|TOP|FIRST|NEXT|INTERVAL)$/.test(previous?.key ?? ''))
    return previous?.key === 'INTERVAL' ? " '1'" : ' 1';
  return previous?.key === 'IN' ? `(${UNKNOWN})` : UNKNOWN;
}

function isWithinLimits(tokens: Token[]): boolean {
  let depth = 0;
  return (
    tokens.length <= MOST_TOKENS &&
    tokens.every((token) => {
      depth += nesting(token);
      return depth <= DEEPEST_NESTING;
    })
  );
}

/** Both parsers throw on text that they do not accept, and the sandbox when time is up. */
function attempt(parse: () => unknown): unknown {
  try {
    return parse() ?? null;
  } catch {
    return null;
  }
}
