(function_declaration) @definition.function
[(method_declaration) (method_elem)] @definition.method
(type_spec type: (interface_type)) @definition.interface
[(type_spec) (type_alias)] @definition.type
(var_spec value: (expression_list . (func_literal) @value .)) @definition.function
