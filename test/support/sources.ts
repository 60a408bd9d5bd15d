/** A Python function that is more than trivial, and unlike any of another name. */
export function pythonFunction(name: string, docstring?: string): string {
  return [
    `def ${name}(rows):`,
    ...(docstring ? [`    """${docstring}"""`] : []),
    `    ${name}_seen = [row.${name}_id for row in rows if row.${name}_id]`,
    `    return sorted(${name}_seen, key=${name}_order)`,
    '\n',
  ].join('\n');
}
