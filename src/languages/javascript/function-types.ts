import type { SyntaxNode } from '../engine/syntax-tree.ts';

/** The function type that a TypeScript member, variable or alias is declared with, even if it may be absent. */
export function functionTypeOf(node: SyntaxNode): SyntaxNode | undefined {
  let type = node.type === 'type_alias_declaration' ? node.field('value') : node.field('type');
  while (type && /^(?:type_annotation|parenthesized_type|union_type)$/.test(type.type)) {
    const [only, another] = type.named.filter(({ text }) => text !== 'undefined' && text !== 'null');
    type = another ? undefined : only;
  }
  return type?.type === 'function_type' || type?.type === 'constructor_type' ? type : undefined;
}
