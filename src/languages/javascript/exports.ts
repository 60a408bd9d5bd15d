import { once } from '../engine/once.ts';
import type { Declaration } from '../engine/rules.ts';
import type { Source } from '../engine/source.ts';
import type { SyntaxNode } from '../engine/syntax-tree.ts';

export const CLOSURES = [
  ...['function_declaration', 'generator_function_declaration', 'function_expression', 'generator_function'],
  ...['arrow_function', 'method_definition', 'class_declaration', 'abstract_class_declaration', 'class'],
];

/** The start of a CommonJS export or of a new global. */
export const EXPORT_TARGET = /^(?:module\.exports|exports|window|globalThis|global)\b\.?/;

/** Whether other files can reach a declaration at the top of a file or namespace, whose first name is `root`. */
export function isExported({ outer, parent, source }: Declaration, root: string): boolean {
  const statement = outer.type === 'variable_declarator' ? outer.parent?.parent : outer;
  if (statement?.type === 'export_statement') return true;
  // An ambient namespace exports all that it declares.
  if (parent?.node.type.endsWith('module')) {
    return parent.node.parent?.type === 'ambient_declaration' || isDeclarationFile(source);
  }
  const names = exportedNames(source);
  return names === null || names.has(root) || outer.parent?.parent?.type === 'ambient_declaration';
}

function isDeclarationFile({ path }: Source): boolean {
  return /\.d\.[cm]?ts$/i.test(path);
}

/** The names that a module exports apart from their declarations. Null for a script, where everything is global. */
const exportedNames = once((source: Source): Set<string> | null => {
  const statements = source.tree.nodes[0]?.named ?? [];
  const names = new Set<string>();
  let isModule = /\.[cm][jt]s$/i.test(source.path);
  let listsExports = false;
  for (const statement of statements) {
    const { type } = statement;
    const exported = type === 'export_statement' ? [statement] : commonJsExports(statement);
    isModule ||= type === 'import_statement' || exported.length > 0;
    listsExports ||= type === 'export_statement' && !statement.field('declaration');
    if (statement.field('source')) continue;
    for (const node of exported.flatMap(exposedParts)) {
      if (node.type === 'identifier' || node.type === 'shorthand_property_identifier') names.add(node.text);
    }
  }
  isModule ||= source.tokens.some(({ text }, at) => text === 'require' && source.tokens[at + 1]?.text === '(');
  return isModule && (listsExports || !isDeclarationFile(source)) ? names : null;
});

/** Assignments to `module.exports`, which may stand under an `if`, and `Object.assign(exports, …)`. */
function commonJsExports(statement: SyntaxNode): SyntaxNode[] {
  const found: SyntaxNode[] = [];
  for (const node of statement.descendants(CLOSURES)) {
    if (node.index < (found.at(-1)?.after ?? 0)) continue;
    const assigned = node.type === 'assignment_expression' ? node.field('left') : undefined;
    const target = node.type === 'arguments' ? node.named[0] : assigned;
    if (!target || !/^(?:module\.exports|exports)\b/.test(target.text)) continue;
    found.push(node.parent?.type === 'variable_declarator' ? node.parent : node);
  }
  return found;
}

/** Without the functions that are only called on the way, as `make` is in `export const a = make(b)`. */
function exposedParts(exported: SyntaxNode): SyntaxNode[] {
  return exported.descendants([...CLOSURES, 'statement_block']).filter(({ fieldName }) => fieldName !== 'function');
}
