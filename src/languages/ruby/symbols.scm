[(method) (singleton_method)] @definition.function
(class) @definition.class
(module) @definition.module
(singleton_class) @scope

; A constant given a lambda, or a class built by a call such as `Struct.new`. The rules drop other calls.
(assignment left: (constant) right: [(lambda) (call)] @value) @definition.function
