import { type Dialect, spell, type Token } from './tokens.ts';

/** Signs of each database, matched against the code in upper case with its strings and names emptied. */
const SIGNS: [Dialect, weight: number, RegExp][] = [
  ['postgres', 5, /\bLANGUAGE (?:PLPGSQL|C|INTERNAL|PLV8|PLPYTHON3U)\b|\bRETURNS (?:TRIGGER|SETOF)\b|\bDO \$\$/],
  ['postgres', 3, /\b(?:JSONB|BYTEA|TIMESTAMPTZ|BIGSERIAL|TSVECTOR|PG_CATALOG|CREATE EXTENSION|OWNER TO)\b/],
  ['postgres', 3, /\bEXECUTE (?:FUNCTION|PROCEDURE)\b|\bDISTINCT ON\b|\bBEGIN ATOMIC\b|\bAS ENUM\b/],
  ['postgres', 1, /\$\$|\$\d|\bSERIAL\b/],
  ['mysql', 6, /<DELIMITER>|\bAUTO_INCREMENT\b|\bENGINE ?=|\bDEFINER ?=|\bON DUPLICATE KEY\b/],
  [
    'mysql',
    3,
    /\bUNSIGNED\b|(?<!\bAS) ENUM ?\(|\b(?:READS|MODIFIES) SQL DATA\b|\bINSERT IGNORE\b|\b(?:LONG|MEDIUM)(?:TEXT|BLOB)\b/,
  ],
  ['mysql', 2, /``|\bEACH ROW SET\b|'\\'\w/],
  ['sqlite', 4, /\bPRAGMA\b|\bWITHOUT ROWID\b|\bKEY AUTOINCREMENT\b|\bINSERT OR \w|\bVIRTUAL TABLE\b|\bRAISE ?\(/],
  ['tsql', 7, /<GO>|\bOR ALTER PROC|\bSET NOCOUNT\b|\bDECLARE @|\bCREATE PROC\b/],
  ['tsql', 3, /\bDBO\]?\.|\b(?:UNIQUEIDENTIFIER|DATETIME2|NOLOCK|NONCLUSTERED|(?:CROSS|OUTER) APPLY)\b|\(MAX\)/],
  ['tsql', 3, /\b(?:FROM|JOIN|TABLE|VIEW|PROCEDURE|FUNCTION|INTO) [[#]|\bSELECT TOP\b|\bPROCEDURE [\w.]{1,200} \(?@/],
  ['tsql', 2, /\b(?:NVARCHAR|GETDATE)\b|\bIDENTITY ?\(\d/],
  [
    'bigquery',
    6,
    /\b(?:INT64|FLOAT64|BIGNUMERIC|SAFE_CAST|SAFE_DIVIDE|TIMESTAMP_DIFF|ANY TYPE|LANGUAGE JS|TABLE FUNCTION)\b/,
  ],
  ['bigquery', 3, /`\.\.`|\bOPTIONS ?\(\w+ ?=|\b(?:STRUCT|ARRAY) ?<|\* EXCEPT ?\(|\bTEMP(?:ORARY)? FUNCTION\b/],
  ['snowflake', 5, /\b(?:VARIANT[,)]|TIMESTAMP_[NL]?TZ\b|LANGUAGE JAVASCRIPT\b|LATERAL FLATTEN\b|IFF ?\()/],
  ['snowflake', 5, /\b(?:SECURE|TRANSIENT|DYNAMIC) (?:VIEW|TABLE|FUNCTION)\b|\bUSE WAREHOUSE\b|\bCOPY GRANTS\b/],
  ['snowflake', 2, /\bQUALIFY\b|\bOR REPLACE TABLE\b|\bCOMMENT ?=|\bNUMBER ?\(\d|\bRETURNS (?:STRING|NUMBER)\b/],
];

/**
 * Names the database that `tokens`, cut by the standard rules, were written for. Comments have no say, so adding one
 * never changes how a file is read.
 */
export function detectDialect(tokens: Token[]): Dialect {
  const code = spell(
    tokens.filter((token) => token.kind !== 'comment'),
    outline,
  );
  const scores = new Map<Dialect, number>();
  for (const [dialect, weight, sign] of SIGNS) {
    if (sign.test(code)) scores.set(dialect, (scores.get(dialect) ?? 0) + weight);
  }
  return [...scores].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 'standard';
}

function outline(token: Token): string {
  switch (token.kind) {
    case 'string':
    case 'unclosed':
      if (token.text[0] === '$') return '$$';
      // The standard rules cut 'it\'s' after the backslash's quote.
      return token.text.endsWith("\\'") ? "'\\'" : "''";
    case 'quoted':
      if (token.text[0] !== '`') return '""';
      return /[.-]/.test(token.text) ? '`..`' : '``';
    case 'command':
      return /^delimiter/i.test(token.text) ? '<DELIMITER>' : '';
    case 'terminator':
      return /^go/i.test(token.text) ? '<GO>' : ';';
    default:
      return token.key || token.text;
  }
}
