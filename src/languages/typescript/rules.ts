import type { Rules } from '../engine/rules.ts';
import { rules as javascript } from '../javascript/rules.ts';

export const rules: Rules = {
  ...javascript,
  holders: [
    ...javascript.holders,
    ...['abstract_class_declaration', 'interface_declaration', 'interface_body', 'type_alias_declaration'],
    ...['object_type', 'ambient_declaration', 'internal_module', 'module', 'as_expression', 'satisfies_expression'],
  ],
  wrappers: [...(javascript.wrappers ?? []), 'ambient_declaration'],
  strings: [...javascript.strings, 'template_literal_type'],
  annotations: [
    'type_annotation',
    'asserts_annotation',
    'type_predicate_annotation',
    'type_parameters',
    'type_arguments',
  ],
};
