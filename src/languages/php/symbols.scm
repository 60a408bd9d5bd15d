(function_definition) @definition.function
(method_declaration) @definition.method
[(class_declaration) (trait_declaration)] @definition.class
(interface_declaration) @definition.interface
(enum_declaration) @definition.enum
