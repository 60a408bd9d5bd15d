import { UNKNOWN } from '../text/jinja.ts';

export interface Write {
  verb: 'insert' | 'upsert' | 'update' | 'delete' | 'merge' | 'truncate';
  table: string;
  columns: string[];
}

/** What one or more statements do with the data, whichever parser read them. */
export class Usage {
  /** In order, without the names that `WITH` gave. */
  readonly reads: string[] = [];
  readonly joins: { table: string; columns: string[] }[] = [];
  readonly writes: Write[] = [];
  readonly filters: string[] = [];
  readonly groups: string[] = [];
  readonly aggregates: { name: string; column: string | undefined }[] = [];
  readonly sorts: { column: string; descending: boolean }[] = [];
  readonly calls: string[] = [];
  readonly #subqueries = new Set<string>();

  /** From here to the end of the statement, `name` is a subquery and not a table. */
  define(name: string): void {
    this.#subqueries.add(name.toLowerCase());
  }

  read(table: string): void {
    if (!this.#subqueries.has(table.toLowerCase())) this.reads.push(table);
  }

  /** Closes a statement, whose writes began at `firstWrite`. `UPDATE o ... FROM orders o` writes to `orders`. */
  endStatement(firstWrite: number, aliases: Map<string, string>): void {
    for (const write of this.writes.splice(firstWrite)) {
      const table = aliases.get(write.table.toLowerCase()) ?? write.table;
      if (write.verb === 'insert' || !this.#subqueries.has(table.toLowerCase())) this.writes.push({ ...write, table });
    }
    this.#subqueries.clear();
  }
}

const MOST_NAMES = 6;
const MOST_OF_A_KIND = 5;

const AGGREGATES = new Map([
  ['count', 'count'],
  ['sum', 'sum'],
  ['avg', 'average'],
  ['min', 'minimum'],
  ['max', 'maximum'],
  ['array_agg', 'list'],
  ['string_agg', 'list'],
  ['group_concat', 'list'],
  ['listagg', 'list'],
]);

export function isAggregate(functionName: string): boolean {
  return AGGREGATES.has(functionName.toLowerCase());
}

/** An expression is named after its column only when it has just one. */
export function soleColumn(columns: string[]): string | undefined {
  return columns.length === 1 ? columns[0] : undefined;
}

/** Short statements for a reader, with what is written first. */
export function describeUsage(usage: Usage): string[] {
  const joins = usage.joins.filter(({ table }) => isKnown(table));
  const joined = new Set(joins.map(({ table }) => table));
  const reads = usage.reads.filter((table, index) => index === 0 || !joined.has(table));
  const aggregates = usage.aggregates.flatMap(({ name, column }) => {
    const noun = AGGREGATES.get(name.toLowerCase());
    return column && isKnown(column) ? `the ${noun} of ${column}` : noun === 'count' ? 'a count' : [];
  });
  return [
    ...few(usage.writes.map(describeWrite)),
    phrase('Reads', reads),
    ...few(joins.map(({ table, columns }) => phrase(`Joins ${table} on`, columns) || `Joins ${table}`)),
    phrase('Filters by', usage.filters),
    phrase('Groups by', usage.groups),
    phrase('Computes', aggregates),
    phrase(
      'Sorts by',
      usage.sorts.map(({ column, descending }) => (descending ? `${column} (descending)` : column)),
    ),
    phrase('Calls', usage.calls),
  ].filter(Boolean);
}

export function describeWrite({ verb, table, columns }: Write): string {
  if (!isKnown(table)) return '';
  switch (verb) {
    case 'insert':
      return `Inserts into ${table}`;
    case 'upsert':
      return `Inserts into or updates ${table}`;
    case 'update':
      return `${phrase('Updates', columns, 'in') || 'Updates'} ${table}`;
    case 'delete':
      return `Deletes from ${table}`;
    case 'merge':
      return `Merges into ${table}`;
    case 'truncate':
      return `Empties ${table}`;
  }
}

/** `Reads a, b and c`; empty when there is nothing to name. */
export function phrase(before: string, names: string[], after = ''): string {
  const distinct = [...new Set(names.filter(isKnown))];
  if (distinct.length === 0) return '';
  const shown = distinct.length > MOST_NAMES + 1 ? distinct.slice(0, MOST_NAMES) : distinct;
  const last = shown === distinct ? shown.pop() : `${distinct.length - MOST_NAMES} more`;
  return [before, shown.length > 0 ? `${shown.join(', ')} and ${last}` : last, after].filter(Boolean).join(' ');
}

function few(phrases: string[]): string[] {
  return [...new Set(phrases.filter(Boolean))].slice(0, MOST_OF_A_KIND);
}

/** Variables and temporary tables mean nothing outside the code that declares them. */
function isKnown(name: string): boolean {
  return name !== '' && !name.includes(UNKNOWN) && !/^[#@]/.test(name);
}
