[(function_item) (function_signature_item)] @definition.function
[(struct_item) (union_item) (type_item)] @definition.type
(enum_item) @definition.enum
(trait_item) @definition.interface
[(impl_item) (mod_item)] @scope
