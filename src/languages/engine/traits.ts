import type { CodeSymbol, Trait } from '../symbol.ts';

/** The traits whose conditions hold. */
export function traitsWhere(conditions: Partial<Record<Trait, boolean>>): Trait[] {
  return (Object.keys(conditions) as Trait[]).filter((trait) => conditions[trait]);
}

export function addTrait(symbol: CodeSymbol, trait: Trait): void {
  if (!symbol.traits.includes(trait)) symbol.traits.push(trait);
}

/** The groups of two or more symbols that give the same key. */
export function namesakes(symbols: CodeSymbol[], keyOf: (symbol: CodeSymbol) => string): CodeSymbol[][] {
  const groups = new Map<string, CodeSymbol[]>();
  for (const symbol of symbols) {
    const key = keyOf(symbol);
    const group = groups.get(key);
    if (group) group.push(symbol);
    else groups.set(key, [symbol]);
  }
  return [...groups.values()].filter((group) => group.length > 1);
}

/** Leaves one of a group to carry the comment: the documented one if there is one, else `preferred`. */
export function keepOne(group: CodeSymbol[], preferred: CodeSymbol | undefined): void {
  const keeper = group.find(({ doc }) => doc) ?? preferred;
  for (const symbol of group) if (symbol !== keeper && !symbol.doc) addTrait(symbol, 'overload');
}
