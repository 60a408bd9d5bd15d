/** A node of either parser's syntax tree. Their shapes vary by dialect, so every field is checked as it is read. */
export type Node = Record<string, unknown>;

/** Visits objects depth first, in order and without recursion. `visit` returns the children to go on to. */
export function walk(root: unknown, visit: (node: Node) => unknown[]): void {
  const stack = [root];
  while (stack.length > 0) {
    const value = stack.pop();
    if (typeof value !== 'object' || value === null) continue;
    const children = Array.isArray(value) ? value : visit(value as Node);
    for (let at = children.length - 1; at >= 0; at--) stack.push(children[at]);
  }
}

/** The object at a path of fields, or an empty one. */
export function child(value: unknown, ...path: string[]): Node {
  const found = path.reduce((node, field) => (node as Node | null | undefined)?.[field], value);
  return typeof found === 'object' && found !== null ? (found as Node) : {};
}

/** The objects in a field that holds a list, one object or nothing. */
export function nodes(value: unknown): Node[] {
  return [value].flat().filter((item): item is Node => typeof item === 'object' && item !== null);
}

export function text(value: unknown): string {
  return typeof value === 'string' ? value : '';
}
