import type { CodeDetails } from '../../../languages/index.ts';
import type { Difference } from './difference.ts';
import { shortened } from './excerpts.ts';
import type { Version } from './signature.ts';

/** Finds a symbol that only one side of the change has, by a name that some code uses. */
export type Hosts = (name: string) => Promise<Version | null>;

/**
 * Code that went into a new symbol, which this code now uses, was not removed. Nor was code added that came from a
 * symbol which it used and which is gone. One difference that names the symbol takes the place of those.
 */
export async function withoutMovedCode(
  differences: Difference[],
  [old, now]: [CodeDetails, CodeDetails],
  { added, removed }: { added: Hosts; removed: Hosts },
): Promise<Difference[]> {
  if (differences.length === 0) return differences;
  const [into, from] = [await hostsByText(now, added), await hostsByText(old, removed)];
  const moves = new Map<string, Difference>();
  const kept = differences.filter(({ before, after }) => {
    const target = after === null ? into.get(before) : undefined;
    const source = before === null ? from.get(after) : undefined;
    if (target) moves.set(`into ${target}`, { kind: 'moved-code', before: null, after: target });
    if (source) moves.set(`from ${source}`, { kind: 'moved-code', before: source, after: null });
    return !target && !source;
  });
  return [...kept, ...moves.values()];
}

/** For each piece of code in the hosts that `user` names, that name. */
async function hostsByText(user: CodeDetails, hosts: Hosts): Promise<Map<string | null, string>> {
  const byText = new Map<string | null, string>();
  for (const name of new Set(user.steps.flatMap(({ words }) => words))) {
    const host = await hosts(name);
    if (host) {
      const { steps, calls, failures, events, literals } = host.details;
      const texts = [...steps, ...calls, ...failures, ...events, ...literals].map(({ text }) => text);
      for (const text of [...texts, ...host.symbol.throws]) byText.set(shortened(text), name);
    }
  }
  return byText;
}
