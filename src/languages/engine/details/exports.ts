import type { Value } from '../../details.ts';
import type { Source } from '../source.ts';
import type { SyntaxNode } from '../syntax-tree.ts';

/** The names that a file passes on: `export { a }`, `pub use`, and a Python package's `__all__` or imports. */
export function exportsIn(language: string, source: Source): Value[] {
  const statements = source.tree.nodes[0]?.named ?? [];
  const nodes = language === 'python' ? pythonExports(statements, source.path) : statements.flatMap(listedExports);
  return nodes.map((node) => {
    const name = node.line.replace(/^["']|["']$/g, '');
    const line = source.lineAt(node.start);
    return {
      name,
      container: null,
      kind: 'export',
      visibility: name.startsWith('_') ? 'private' : 'public',
      type: null,
      value: null,
      declaration: { text: name, words: [name], role: 'import', line },
      isRequired: false,
      range: { startLine: line, endLine: line },
    };
  });
}

function listedExports(statement: SyntaxNode): SyntaxNode[] {
  if (statement.type === 'use_declaration') {
    return statement.child('visibility_modifier')?.text === 'pub' ? usedNames(statement.field('argument')) : [];
  }
  if (statement.type !== 'export_statement') return [];
  const specifiers = statement.child('export_clause')?.named ?? [];
  return specifiers.flatMap((one) => one.field('alias') ?? one.field('name') ?? []);
}

function usedNames(node: SyntaxNode | undefined): SyntaxNode[] {
  if (!node) return [];
  if (node.type === 'identifier') return [node];
  if (node.type === 'use_list') return node.named.flatMap(usedNames);
  return usedNames(node.field('alias') ?? node.field('list') ?? node.field('name'));
}

function pythonExports(statements: SyntaxNode[], path: string): SyntaxNode[] {
  const lists = statements.map(({ named }) => named[0]).filter((node) => node?.field('left')?.text === '__all__');
  if (lists.length > 0) return lists.flatMap((node) => node?.field('right')?.all('string') ?? []);
  if (!path.endsWith('__init__.py')) return [];
  const folders = path.split('/');
  const isOwn = (module = '') => module.startsWith('.') || folders.includes(module.split('.')[0] ?? '');
  return statements
    .filter((node) => node.type === 'import_from_statement' && isOwn(node.field('module_name')?.text))
    .flatMap((node) => node.fields('name').map((name) => name.field('alias') ?? name));
}
