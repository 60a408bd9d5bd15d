import type { SyntaxNode } from '../engine/syntax-tree.ts';
import type { Parameter } from '../symbol.ts';

/** Destructuring deeper than this is left undescribed. */
const MAX_FIELD_DEPTH = 4;

export function parametersOf(callable: SyntaxNode): Parameter[] {
  const only = callable.field('parameter');
  const nodes = only ? [only] : (callable.field('parameters')?.named ?? []);
  return nodes
    .filter((node) => node.type !== 'decorator' && node.field('pattern')?.type !== 'this')
    .map((node) => parameterOf(node, 0));
}

/** The type in a `: T` annotation. */
export function annotatedType(annotation: SyntaxNode | undefined): string | null {
  return annotation?.line.replace(/^: ?/, '') ?? null;
}

function parameterOf(node: SyntaxNode, depth: number): Parameter {
  const fallback = node.field('right') ?? (node.field('pattern') && node.field('value'));
  let pattern = node.field('pattern') ?? node.field('left') ?? node;
  const parameter: Parameter = { name: null, type: annotatedType(node.field('type')), default: fallback?.line ?? null };
  if (fallback || node.type === 'optional_parameter') parameter.optional = true;
  if (pattern.type === 'rest_pattern') {
    parameter.variadic = depth === 0 ? 'positional' : 'keyword';
    pattern = pattern.named[0] ?? pattern;
  }
  if (pattern.type === 'object_pattern') {
    if (depth < MAX_FIELD_DEPTH) parameter.fields = pattern.named.flatMap((field) => fieldOf(field, depth + 1));
  } else if (pattern.type !== 'array_pattern') parameter.name = pattern.text;
  return parameter;
}

/** A caller knows `{ key: local }` by its key. */
function fieldOf(node: SyntaxNode, depth: number): Parameter[] {
  if (node.type !== 'pair_pattern') return [parameterOf(node, depth)];
  const key = node.field('key');
  const value = node.field('value');
  if (!key || !value || key.type === 'computed_property_name') return [];
  return [{ ...parameterOf(value, depth), name: key.text.replace(/^["']|["']$/g, '') }];
}
