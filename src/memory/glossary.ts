import type { Entry } from './entries.ts';

/** Unless a comment was recalled for the symbol, it takes this many to make a description the project's own. */
const AGREEING = 2;

export interface Described {
  description: string;
  entry: Entry;
}

/** How a repository describes its parameters, by name and type. */
export class Glossary {
  readonly #described = new Map<string, Described[]>();

  constructor(entries: Entry[]) {
    for (const entry of entries) {
      for (const { description, ...parameter } of entry.parameters) {
        if (description === '' || !entry.live) continue;
        const key = keyOf(entry.language, parameter);
        const known = this.#described.get(key) ?? [];
        known.push({ description, entry });
        this.#described.set(key, known);
      }
    }
    for (const [key, all] of this.#described) this.#described.set(key, commonest(all));
  }

  /** Descriptions that may fit, best first: those of the recalled comments, then one that most others agree on. */
  lookUp(language: string, parameter: { name: string | null; type: string | null }, recalled: Entry[]): Described[] {
    const key = keyOf(language, parameter);
    const near = recalled.flatMap((entry) =>
      entry.parameters
        .filter((other) => other.description !== '' && keyOf(entry.language, other) === key)
        .map(({ description }) => ({ description, entry })),
    );
    return [...near, ...(this.#described.get(key) ?? [])];
  }
}

function keyOf(language: string, { name, type }: { name: string | null; type: string | null }): string {
  return `${language} ${name} ${type?.replace(/\s+/g, '') ?? ''}`;
}

function commonest(all: Described[]): Described[] {
  const counts = new Map<string, number>();
  for (const { description } of all) counts.set(description, (counts.get(description) ?? 0) + 1);
  const needed = Math.max(AGREEING, (all.length + 1) / 2);
  return all.filter(({ description }) => (counts.get(description) ?? 0) >= needed).slice(0, 1);
}
