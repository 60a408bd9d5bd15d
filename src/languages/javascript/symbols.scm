[(function_declaration) (generator_function_declaration) (method_definition)] @definition.function
(class_declaration) @definition.class

; A name given to a value. The rules keep those whose value is a function, a class or an object of methods.
(variable_declarator value: (_) @value) @definition.function
(assignment_expression right: (_) @value) @definition.function
(field_definition value: (_) @value) @definition.function
(pair value: (_) @value) @definition.function
(export_statement value: (_) @value) @definition.function
