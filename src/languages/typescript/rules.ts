import type { Mask, Rules } from '../engine/rules.ts';
import { rules as javascript } from '../javascript/rules.ts';

/** What the grammar does not know: `<in T, out U>`, and `typeof import('x')` as a type argument. */
const UNKNOWN_SYNTAX =
  /([<,]\s{0,40})(in out|in|out)(?= [A-Z]\w*(?:[,>]| =| extends))|(<typeof )(import\(["'][^"'\n]{1,200}["']\))/g;

function maskUnknownSyntax(text: string): Mask[] {
  return Array.from(text.matchAll(UNKNOWN_SYNTAX), ({ 0: whole, 2: variance, 4: module = '', index }): Mask => {
    const end = index + whole.length;
    if (variance) return { start: end - variance.length, end, role: 'code' };
    return { start: end - module.length, end, role: 'code', standIn: '_'.repeat(module.length) };
  });
}

export const rules: Rules = {
  ...javascript,
  holders: [
    ...javascript.holders,
    ...['abstract_class_declaration', 'interface_declaration', 'interface_body', 'type_alias_declaration'],
    ...['object_type', 'ambient_declaration', 'internal_module', 'module', 'as_expression', 'satisfies_expression'],
  ],
  wrappers: [...(javascript.wrappers ?? []), 'ambient_declaration'],
  mask: maskUnknownSyntax,
  strings: [...javascript.strings, 'template_literal_type'],
  annotations: [
    'type_annotation',
    'asserts_annotation',
    'type_predicate_annotation',
    'type_parameters',
    'type_arguments',
  ],
};
