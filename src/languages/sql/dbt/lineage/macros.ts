// The Jinja that stands for a relation or for its columns. It is read by its spelling, and never run.
import { doubted, mergedByName, type Relation, relationOf, UNKNOWN_RELATION, without } from './relation.ts';

/** What a model's Jinja can name. */
export interface Catalogue {
  /** By the name of a model, seed or snapshot, or as `source.table`. */
  relation(name: string): Relation;
  /** The value that the project's file gives a variable. */
  variable(name: string): string | undefined;
  projectName: string | undefined;
}

const STRING = /(['"])([^'"]*)\1/g;
const NAMING = /\b(ref|source|var)\s*\(([^()]*)\)/g;

const stringsIn = (text = '') => Array.from(text.matchAll(STRING), ([, , value = '']) => value);
const calleeOf = (jinja: string) => /^\{\{-?\s*(?:\w+\.)?(\w+)\s*\(/.exec(jinja)?.[1];

/** A named argument's text, when it is a string, a list or a call. */
function argument(jinja: string, name: string): string | undefined {
  return new RegExp(`\\b${name}\\s*=\\s*(\\[[^\\]]*\\]|'[^']*'|"[^"]*"|[\\w.]+(?:\\([^()]*\\))?)`).exec(jinja)?.[1];
}

/** The relations that the `ref`, `source` and `var` calls of a text name. Null for one that cannot be told. */
function namesIn(jinja: string, catalogue: Omit<Catalogue, 'relation'>, followsVariables = true): (string | null)[] {
  return [...jinja.matchAll(NAMING)].map(([, call, list = '']) => {
    // A name that is built, or a version.
    if (/[^\s,]/.test(list.replace(STRING, ''))) return null;
    const [first = '', second] = stringsIn(list);
    if (call === 'source') return `${first}.${second}`;
    if (call === 'ref') return second === undefined ? first : first === catalogue.projectName ? second : null;
    const [only = null, another] = followsVariables ? namesIn(catalogue.variable(first) ?? '', catalogue, false) : [];
    return another === undefined ? only : null;
  });
}

/** Fivetran's macros read the same table from each of several schemas. */
function unitedTable(jinja: string, catalogue: Omit<Catalogue, 'relation'>): string | null {
  const [variable, source, table] = ['default_variable', 'single_source_name', 'single_table_name'].map(
    (name) => stringsIn(argument(jinja, name))[0],
  );
  if (source && table) return `${source}.${table}`;
  return (variable && namesIn(`var('${variable}')`, catalogue)[0]) || null;
}

/** Everything that a template may read from. */
export function dependenciesOf(text: string, catalogue: Omit<Catalogue, 'relation'>): string[] {
  return [...namesIn(text, catalogue), unitedTable(text, catalogue)].filter((name) => name !== null);
}

/** The relation that a tag stands for, after `FROM` or as a whole query. `local` finds a CTE. */
export function relationFor(jinja: string, catalogue: Catalogue, local: (name: string) => Relation): Relation {
  const named = (name: string | null | undefined) => (name ? catalogue.relation(name) : UNKNOWN_RELATION);
  switch (calleeOf(jinja)) {
    case 'ref':
    case 'source':
    case 'var': {
      const isAlone = /^\{\{-?\s*-?\}\}$/.test(jinja.replace(NAMING, ''));
      return named(isAlone ? namesIn(jinja, catalogue)[0] : null);
    }
    case 'union_data':
    case 'union_connections':
      return relationOf([...named(unitedTable(jinja, catalogue)).columns.values()], false);
    case 'deduplicate': {
      const given = argument(jinja, 'relation') ?? '';
      return /^['"]/.test(given) ? local(stringsIn(given)[0] ?? '') : named(namesIn(given, catalogue)[0]);
    }
    case 'union_relations': {
      const list = /\[[^\]]*\]/.exec(argument(jinja, 'relations') ?? /\(\s*\[[^\]]*\]/.exec(jinja)?.[0] ?? '')?.[0];
      if (!list || /\w/.test(list.replace(NAMING, '')) || argument(jinja, 'include')) return UNKNOWN_RELATION;
      const [first = UNKNOWN_RELATION, ...others] = namesIn(list, catalogue).map(named);
      return less(relationOf([...others.reduce(mergedByName, first).columns.values()], false), jinja, 'exclude');
    }
    default:
      return UNKNOWN_RELATION;
  }
}

/** The columns that a tag in a select list passes on from `selected`, the relations after `FROM`. */
export function columnsFor(jinja: string, catalogue: Catalogue, selected: (alias?: string) => Relation): Relation {
  const callee = calleeOf(jinja);
  if (callee === 'fill_staging_columns') return doubted(selected());
  if (callee !== 'star' || /\b(?:prefix|suffix)\s*=/.test(jinja)) return UNKNOWN_RELATION;
  const [name] = namesIn(jinja, catalogue);
  const listed = less(name ? catalogue.relation(name) : UNKNOWN_RELATION, jinja, 'except');
  // The macro gives only names. Their values are those of what the query reads, which may be a CTE.
  const { columns } = selected(stringsIn(argument(jinja, 'relation_alias'))[0]);
  const passed = [...listed.columns].map(([key, column]) => ({ ...column, origin: columns.get(key)?.origin ?? null }));
  return relationOf(passed, listed.isWhole);
}

function less(relation: Relation, jinja: string, parameter: string): Relation {
  const list = argument(jinja, parameter) ?? '[]';
  const isPlain = /^\[[\s,]*\]$/.test(list.replace(STRING, '')) && !/\]\s*[+|]/.test(jinja);
  return isPlain ? without(relation, stringsIn(list)) : doubted(relation);
}
