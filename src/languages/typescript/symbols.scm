[
  (function_declaration)
  (generator_function_declaration)
  (function_signature)
  (method_definition)
  (method_signature)
  (abstract_method_signature)
] @definition.function
[(class_declaration) (abstract_class_declaration)] @definition.class
(interface_declaration) @definition.interface
(type_alias_declaration) @definition.type
(enum_declaration) @definition.enum
[(internal_module) (module)] @scope

; A name given to a value. The rules keep those whose value is a function, a class or an object of methods.
; In `a = b = function () {}`, only the inner assignment matches.
(variable_declarator
  value: [
    (arrow_function) (function_expression) (generator_function) (class) (object)
    (call_expression) (parenthesized_expression) (as_expression) (satisfies_expression)
  ] @value) @definition.function
(assignment_expression
  right: [
    (arrow_function) (function_expression) (generator_function) (class) (object)
    (call_expression) (parenthesized_expression) (as_expression) (satisfies_expression)
  ] @value) @definition.function
(public_field_definition value: (_) @value) @definition.function
(pair value: (_) @value) @definition.function
(export_statement value: (_) @value) @definition.function

; A name with a type and no such value. The rules keep those whose type is a function's.
[
  (property_signature type: (_) @value)
  (public_field_definition type: (_) @value)
  (variable_declarator type: (_) @value)
] @definition.function
