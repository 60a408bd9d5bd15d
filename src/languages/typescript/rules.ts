import type { Mask, Rules } from '../engine/rules.ts';
import { maskAsNames, USING_AS_NAME } from '../javascript/masks.ts';
import { rules as javascript } from '../javascript/rules.ts';
import { recovery } from './recovery.ts';

/** Words that the grammar does not know: in `<in T, out U>` and `export type *`. */
const UNKNOWN_WORD = /[<,]\s{0,40}(in out|in|out)(?= [A-Z]\w*(?:[,>]| =| extends))|^export (type)(?= \*)/gm;
/** Nor does it know `typeof import('x')` as a type argument. */
const IMPORTED_TYPE = /(?<=<typeof )import\(["'][^"'\n]{1,200}["']\)/;
const UNKNOWN_NAME = new RegExp(`${IMPORTED_TYPE.source}|${USING_AS_NAME.source}`, 'gu');

function maskUnknownSyntax(text: string): Mask[] {
  const words = Array.from(text.matchAll(UNKNOWN_WORD), ({ 0: whole, 1: variance, 2: type = '', index }): Mask => {
    const end = index + whole.length;
    return { start: end - (variance ?? type).length, end, role: 'code' };
  });
  return [...words, ...maskAsNames(text, UNKNOWN_NAME)].sort((a, b) => a.start - b.start);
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
  recovery,
  strings: [...javascript.strings, 'template_literal_type'],
  annotations: [
    'type_annotation',
    'asserts_annotation',
    'type_predicate_annotation',
    'type_parameters',
    'type_arguments',
  ],
};
