import { DOC_BLOCK_OR_LINE, docsAbove } from '../engine/doc-comments.ts';
import { bareName, type FlowSyntax, flowOf } from '../engine/flow.ts';
import type { Rules } from '../engine/rules.ts';
import type { SyntaxNode } from '../engine/syntax-tree.ts';
import { traitsWhere } from '../engine/traits.ts';
import type { Result } from '../symbol.ts';

const FLOW: FlowSyntax = {
  closures: [],
  thrown(node) {
    if (node.type === 'revert_statement') return node.field('error');
    if (node.type !== 'call_expression' || node.field('function')?.text !== 'require') return undefined;
    return node.all('call_argument')[1]?.named[0]?.child('call_expression')?.field('function');
  },
};

export const rules: Rules = {
  holders: ['contract_declaration', 'interface_declaration', 'library_declaration', 'contract_body'],
  comments: ['comment'],
  strings: ['string', 'hex_string_literal', 'unicode_string_literal'],
  place: docsAbove({ opener: DOC_BLOCK_OR_LINE }),
  describe({ node, parent }) {
    const bases = node.all('inheritance_specifier').map((base) => bareName(base.field('ancestor')?.text ?? ''));
    const access = node.child('visibility')?.text;
    // A library's internal functions are its whole interface; a contract's are for those that inherit it.
    const internal = parent?.kind === 'library' ? 'public' : 'protected';
    return {
      name: (node.field('name') ?? node.child('constructor', 'receive', 'fallback'))?.text ?? 'fallback',
      visibility: access === 'private' ? 'private' : access === 'internal' ? internal : 'public',
      supertypes: parent ? undefined : bases,
      parameters: node
        .all('parameter', 'event_parameter', 'error_parameter')
        .map((parameter) => ({ ...variableOf(parameter), default: null })),
      returns: node.field('return_type')?.all('parameter').map(variableOf),
      throws: parent || node.type === 'function_definition' ? flowOf(node.field('body'), FLOW).throws : [],
      traits: traitsWhere({
        override: node.child('override_specifier') !== undefined,
        test: bases.some((base) => base === 'Test' || base === 'DSTest'),
      }),
    };
  },
};

function variableOf(node: SyntaxNode): Result {
  return { name: node.field('name')?.text ?? null, type: node.field('type')?.line ?? null };
}
