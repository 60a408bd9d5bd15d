/** A Python function that is worth a comment, and unlike any of another name. */
export function python(name: string, doc = ''): string {
  return `def ${name}(items):
${doc && `    """${doc}"""\n`}    ${name}_kept = [item.${name}_value for item in items if item.${name}_ok]
    ${name}_kept.sort(key=${name}_order)
    return ${name}_kept
`;
}

export function typescript(name: string): string {
  return `export function ${name}(items: Item[]) {
  const ${name}Kept = items.filter((item) => item.${name}Ok);
  ${name}Kept.sort(${name}Order);
  return ${name}Kept;
}
`;
}

export const functions = (...names: string[]) => names.map((name) => python(name)).join('\n\n');

/** A name for each number, in letters, since a summary may not hold a number that the code lacks. */
export const nameOf = (number: number) =>
  `pick_${String(number).replace(/\d/g, (digit) => `${'bdfgklmnpt'[Number(digit)]}o`)}`;
