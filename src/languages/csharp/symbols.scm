[(class_declaration) (struct_declaration) (record_declaration)] @definition.class
(interface_declaration) @definition.interface
(enum_declaration) @definition.enum
(delegate_declaration) @definition.type
(constructor_declaration) @definition.constructor
[
  (method_declaration)
  (destructor_declaration)
  (operator_declaration)
  (conversion_operator_declaration)
] @definition.method
