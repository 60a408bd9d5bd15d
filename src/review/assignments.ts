import type { CodeSymbol } from '../languages/index.ts';
import { type Entry, type Memory, type Subject, stemsOf } from '../memory/index.ts';
import type { SourceFile } from './change/read-files.ts';
import type { Placed, SymbolChange } from './change/symbol-changes.ts';
import { Vocabulary } from './grounding.ts';
import type { Assignment } from './write.ts';

/** A symbol that stands in the new version. */
export type Present = SymbolChange & {
  after: Placed;
  /** True for further comments that must not be recalled for it. */
  hides?(entry: Entry): boolean;
};

/** How far from a symbol, in symbols, one that shares its name may stand and still be named by its comment. */
const SIBLING_REACH = 20;

/** Recalls each symbol's references, and gathers what the model needs to know of it. */
export async function assign(memory: Memory, changes: Present[]): Promise<Assignment<Entry>[]> {
  if (changes.length === 0) return [];
  const recall = await memory.recall();
  const references = await recall.find(
    changes.map((change) => ({
      subject: subjectOf(change.after),
      isSelf: (entry) => (!entry.repository && isSelf(entry, change)) || !!change.hides?.(entry),
    })),
  );
  return changes.map((change, index) => ({
    task: {
      ...subjectOf(change.after),
      facts: change.after.symbol.facts,
      register: 'statement',
      opening: null,
      fields: [],
    },
    references: references[index] ?? [],
    vocabulary: vocabularyOf(change.after),
  }));
}

function subjectOf({ file, symbol }: Placed): Subject {
  return {
    language: file.language.id,
    path: file.path,
    name: symbol.qualifiedName,
    kind: symbol.kind,
    code: symbol.code,
  };
}

/** The symbol as it is, as it was before this change, or under its name in a file that history alone holds. */
function isSelf(entry: Entry, { before, after }: Present): boolean {
  return [before, after].some(
    (version) =>
      version?.symbol.qualifiedName === entry.name &&
      (!entry.live ||
        (entry.path === version.file.path &&
          (entry.key === version.symbol.key || entry.key === entry.name || entry.digest === version.symbol.digest))),
  );
}

/** The text that a comment on this symbol may take its names from. */
export function vocabularyOf({ file, symbol }: Placed): Vocabulary {
  const { qualifiedName, signature, code, facts, supertypes } = symbol;
  return new Vocabulary([
    file.path,
    file.language.name,
    qualifiedName,
    signature,
    code,
    ...facts,
    ...supertypes,
    ...siblingsOf(file, symbol),
  ]);
}

const positions = new WeakMap<SourceFile, Map<CodeSymbol, number>>();

/** The neighbours that it is a variant of, as `verifyCalldata` is of `verify`. */
function siblingsOf(file: SourceFile, symbol: CodeSymbol): string[] {
  const { symbols } = file.parsed;
  if (!positions.has(file)) positions.set(file, new Map(symbols.map((each, index) => [each, index])));
  const at = positions.get(file)?.get(symbol) ?? 0;
  const own = new Set(stemsOf(symbol.name));
  return symbols
    .slice(Math.max(0, at - SIBLING_REACH), at + SIBLING_REACH)
    .filter(({ container, name }) => container === symbol.container && stemsOf(name).every((word) => own.has(word)))
    .map(({ name }) => name);
}
