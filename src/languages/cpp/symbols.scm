(function_definition) @definition.function
; The rules drop the pointers and references among these.
(declaration
  declarator: [
    (function_declarator) (pointer_declarator) (reference_declarator) (attributed_declarator) (operator_cast)
    (init_declarator value: (lambda_expression))
  ]) @definition.function
(field_declaration
  declarator: [(function_declarator) (pointer_declarator) (reference_declarator)]) @definition.function
[(class_specifier body: (_)) (struct_specifier body: (_))] @definition.class
[(type_definition) (alias_declaration) (concept_definition) (union_specifier body: (_))] @definition.type
(enum_specifier body: (_)) @definition.enum
(namespace_definition) @scope
