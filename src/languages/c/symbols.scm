; The rules keep the declarations that declare a function.
[(function_definition) (declaration)] @definition.function
(type_definition) @definition.type
[(struct_specifier body: (_)) (union_specifier body: (_))] @definition.type
(enum_specifier body: (_)) @definition.enum
