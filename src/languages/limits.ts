/** The longest file that is parsed, in UTF-16 code units. */
export const MAX_FILE_LENGTH = 4_000_000;

/** The deepest syntax tree that is read. A long chain of `+` or `else if` is as deep as it is long. */
export const MAX_TREE_DEPTH = 5_000;

/** How many types and namespaces may enclose a declaration. */
export const MAX_SCOPE_DEPTH = 50;

const BASE_MS = 1_000;

/** Processor time that a parse may spend without getting further. A long file has longer steps, such as collecting garbage. */
export function stallMs(length: number): number {
  return BASE_MS + length / 2_000;
}

/** Processor time that a whole file may take: several times what real code needs. Each step of progress earns a little more. */
export function allowanceMs(length: number, steps: number): number {
  return BASE_MS + length / 100 + steps / 4;
}
