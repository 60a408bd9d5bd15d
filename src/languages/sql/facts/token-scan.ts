import { Cursor, keywords, nesting } from '../text/cursor.ts';
import type { Token } from '../text/tokens.ts';
import type { Usage, Write } from './usage.ts';

const WRITES = new Map<string, Write['verb']>([
  ['INSERT', 'insert'],
  ['REPLACE', 'upsert'],
  ['UPDATE', 'update'],
  ['DELETE', 'delete'],
  ['MERGE', 'merge'],
  ['TRUNCATE', 'truncate'],
]);
const NOT_A_TABLE = keywords('SELECT LATERAL UNNEST TABLE SET VALUES WHERE TOP STATISTICS');

/** Notes the tables of a statement that no parser could read, from the keywords before their names. */
export function scanTables(tokens: Token[], usage: Usage): void {
  const aliases = new Map<string, string>();
  const writes: Write[] = [];
  const reads: string[] = [];
  // `FROM` also occurs in calls such as `EXTRACT(year FROM day)`, which hold no SELECT.
  const inQuery = [true];

  tokens.forEach((token, index) => {
    if (nesting(token) > 0) inQuery.push(false);
    else if (nesting(token) < 0 && inQuery.length > 1) inQuery.pop();
    else if (token.key === 'SELECT') inQuery[inQuery.length - 1] = true;
    const previous = tokens[index - 1];
    const cursor = new Cursor(tokens, index + 1);
    if (token.key === 'AS' && previous && cursor.take('( SELECT', '( WITH')) {
      usage.subqueries.add(new Cursor([previous]).name().toLowerCase());
    }

    const verb = index === 0 || previous?.key === ')' ? WRITES.get(token.key) : undefined;
    const readsFrom = token.key === 'FROM' && inQuery.at(-1) && !/^(?:DISTINCT|DELETE)$/.test(previous?.key ?? '');
    if (!verb && !readsFrom && token.key !== 'JOIN' && !(token.key === 'USING' && tokens[0]?.key === 'MERGE')) return;
    if (verb) while (cursor.take('OR REPLACE', 'OR IGNORE', 'IGNORE', 'OVERWRITE', 'INTO', 'FROM', 'TABLE'));
    if (NOT_A_TABLE.has(cursor.key())) return;
    const table = cursor.name();
    if (verb) writes.push({ verb, table, columns: [] });
    else if (cursor.key() !== '(' || cursor.key(1) === 'NOLOCK') {
      reads.push(table);
      if (token.key === 'JOIN') usage.joins.push({ table, columns: [] });
      cursor.take('AS');
      aliases.set(cursor.name().toLowerCase(), table);
    }
  });

  for (const write of writes)
    usage.writes.push({ ...write, table: aliases.get(write.table.toLowerCase()) ?? write.table });
  for (const table of reads) usage.reads.push(table);
}
