import type { Token } from './tokens.ts';

/** sqlc, yesql, aiosql and dotsql; HugSQL and PugSQL; PgTyped. Lower case only: pg_dump writes `Name:`. */
const QUERY_NAME = [
  /^name\s*:\s*([\p{L}\p{N}_.-]+)(?:\([^)]*\))?[!<*^$#?]*(?:\s+:\w+)*$/u,
  /^:(?:name|snip)-?\s+([\p{L}\p{N}_.-]+)/u,
  /^@name\s+(\w+)/,
];

const DOWN = /^(?:\+(?:goose|migrate) down|migrate:down|create above \/ drop below|!downs|\/\/ ?@undo)/i;
const UP = /^(?:\+(?:goose|migrate) up|migrate:up|!ups)/i;

/** These apply to the very next line, so nothing may come between. */
const NEXT_LINE = /^(?:squawk-ignore\s|atlas:nolint|noinspection\s|prettier-ignore|nosemgrep|language=|@name\s)/;

const DIRECTIVES = [
  ...QUERY_NAME,
  DOWN,
  UP,
  NEXT_LINE,
  /^(?:\+goose|\+migrate|postgres-migrations)\s/,
  /^(?:noqa\b|sqlfluff:|tsqllint-|squawk-|atlas:|flyway:|docwren: ?ignore$|depends_on:|@formatter:|@sqlc-|vim?:|\*- )/,
  /^(?:standardSQL|legacySQL|no-transaction|> statement-breakpoint)$/,
  /^(?::(?:command|result|meta|require)\b|~|record_class:)/,
  // Liquibase and Sqitch.
  /^(?:liquibase formatted sql|changeset \S+:|precondition(?:s on|-)|validCheckSum|ignoreLines:)/i,
  /^rollback (?:[A-Z]{3}|(?:drop|delete|alter|update|create|insert|empty|not required|changesetId)\b)/,
  /^(?:(?:Deploy|Revert|Verify) \S+:\S+ (?:to|from|on) \w+$|(?:requires|conflicts): \S+$)/,
  // Labels written by Prisma, pg_dump and SQL Server Management Studio.
  /^(?:(?:Create|Alter|Drop|Add|Rename|Redefine)(?:Tables?|Index|Enum|ForeignKey)$|Name: [^;]*; Type: |Object: {2})/,
];

/** A comment's text without its delimiters and the rules drawn around it. */
export function commentText(comment: Token): string {
  const { text } = comment;
  const inner = text.startsWith('/*') ? text.slice(2, -2) : text.replace(/^\/\//, '');
  return inner.replace(/^[-#*\s]+/, '').trimEnd();
}

/** Whether a comment is addressed to a program. */
export function isDirective(comment: Token): boolean {
  if (/^\/\*(?:[+~]|M?!)/.test(comment.text)) return true;
  const text = commentText(comment);
  return DIRECTIVES.some((pattern) => pattern.test(text));
}

export function bindsToNextLine(comment: Token): boolean {
  return NEXT_LINE.test(commentText(comment));
}

/** The name that a comment gives to the query after it. */
export function queryName(comment: Token): string | null {
  const text = commentText(comment);
  return QUERY_NAME.map((pattern) => pattern.exec(text)?.[1]).find(Boolean) ?? null;
}

/** The half of a migration that a comment opens. */
export function migrationSection(comment: Token): 'up' | 'down' | null {
  const text = commentText(comment);
  return DOWN.test(text) ? 'down' : UP.test(text) ? 'up' : null;
}
