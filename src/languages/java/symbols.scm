[(class_declaration) (record_declaration)] @definition.class
[(interface_declaration) (annotation_type_declaration)] @definition.interface
(enum_declaration) @definition.enum
[(method_declaration) (annotation_type_element_declaration)] @definition.method
[(constructor_declaration) (compact_constructor_declaration)] @definition.constructor
