; The rules keep the declarations that declare a function or give a lambda a name.
[(function_definition) (declaration) (field_declaration)] @definition.function
[(class_specifier body: (_)) (struct_specifier body: (_))] @definition.class
[(type_definition) (alias_declaration) (concept_definition) (union_specifier body: (_))] @definition.type
(enum_specifier body: (_)) @definition.enum
(namespace_definition) @scope
