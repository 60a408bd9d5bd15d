(function_definition) @definition.function
; The rules drop the pointers among these.
(declaration declarator: [(function_declarator) (pointer_declarator)]) @definition.function
(field_declaration declarator: [(function_declarator) (pointer_declarator)]) @definition.function
(type_definition) @definition.type
[(struct_specifier body: (_)) (union_specifier body: (_))] @definition.type
(enum_specifier body: (_)) @definition.enum
