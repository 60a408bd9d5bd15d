[(function_declaration) (generator_function_declaration) (method_definition)] @definition.function
(class_declaration) @definition.class

; A name given to a value. The rules keep those whose value is a function, a class or an object of methods.
; In `a = b = function () {}`, only the inner assignment matches.
(variable_declarator
  value: [
    (arrow_function) (function_expression) (generator_function) (class) (object)
    (call_expression) (parenthesized_expression)
  ] @value) @definition.function
(assignment_expression
  right: [
    (arrow_function) (function_expression) (generator_function) (class) (object)
    (call_expression) (parenthesized_expression)
  ] @value) @definition.function
(field_definition value: (_) @value) @definition.function
(pair value: (_) @value) @definition.function
(export_statement value: (_) @value) @definition.function
