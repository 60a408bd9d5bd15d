(function_declaration) @definition.function
(secondary_constructor) @definition.constructor
(class_declaration "interface") @definition.interface
(class_declaration (enum_class_body)) @definition.enum
[(class_declaration) (object_declaration)] @definition.class
(type_alias) @definition.type
(companion_object) @scope
(property_declaration [(lambda_literal) (anonymous_function)] @value) @definition.function
