/** A forward reference needs no quotes in a docstring. */
export function unquoted<Type extends string | null>(type: Type): Type | string {
  return type === null || /\b(?:Literal|Annotated)\[/.test(type) ? type : type.replace(/["']/g, '');
}
