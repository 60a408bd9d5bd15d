import { once } from '../engine/once.ts';
import type { Declaration } from '../engine/rules.ts';
import type { SyntaxNode } from '../engine/syntax-tree.ts';
import type { CodeSymbol } from '../symbol.ts';

type Visibility = CodeSymbol['visibility'];

const KEYWORDS = new Map<string | undefined, Visibility>([
  ['public', 'public'],
  ['module_function', 'public'],
  ['protected', 'protected'],
  ['private', 'private'],
  ['private_class_method', 'private'],
  ['private_constant', 'private'],
]);

/** From `private def`, else `private :name`, else the last bare `private` before it. */
export function visibilityOf({ node, outer }: Declaration, name: string): Visibility {
  const own = KEYWORDS.get(outer.field('method')?.text);
  if (own || !outer.parent) return own ?? 'public';
  const { byName, bySection } = visibilitiesIn(outer.parent);
  if (node.type === 'singleton_method') return byName.get(`self.${name}`) ?? 'public';
  return byName.get(name) ?? (node.type === 'method' ? bySection.get(outer) : undefined) ?? 'public';
}

const visibilitiesIn = once((body: SyntaxNode) => {
  const byName = new Map<string, Visibility>();
  const bySection = new Map<SyntaxNode, Visibility>();
  let section: Visibility = 'public';
  for (const statement of body.named) {
    if (statement.type === 'identifier') section = KEYWORDS.get(statement.text) ?? section;
    bySection.set(statement, section);
    const keyword = statement.type === 'call' ? statement.field('method')?.text : undefined;
    const visibility = KEYWORDS.get(keyword);
    if (!visibility) continue;
    const prefix = keyword === 'private_class_method' ? 'self.' : '';
    for (const { text } of statement.field('arguments')?.all('simple_symbol') ?? []) {
      byName.set(prefix + text.slice(1), visibility);
    }
  }
  return { byName, bySection };
});
