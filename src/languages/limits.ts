/** The longest file that is parsed, in UTF-16 code units. */
export const MAX_FILE_LENGTH = 4_000_000;

/** The deepest syntax tree that is read. A long chain of `+` or `else if` is as deep as it is long. */
export const MAX_TREE_DEPTH = 5_000;

/** How many types and namespaces may enclose a declaration. */
export const MAX_SCOPE_DEPTH = 50;

/** Processor time that a parse may spend without getting further through the file. */
export const STALL_MS = 1_200;

/** Processor time that a whole file may take: several times what real code of that length needs. */
export function allowanceMs(length: number): number {
  return STALL_MS + length / 100;
}
