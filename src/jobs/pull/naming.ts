/** Whether a command's argument is this file, a folder above it, or the end of its path. */
export function namesPath(argument: string, path: string): boolean {
  const wanted = argument.replace(/^\.?\/|\/$/g, '').toLowerCase();
  const whole = `/${path.toLowerCase()}`;
  return whole.startsWith(`/${wanted}/`) || whole.endsWith(`/${wanted}`);
}

/** Whether it is this symbol, with or without its class, or the class that holds it. */
export function namesSymbol(argument: string, qualifiedName: string): boolean {
  const dotted = (name: string) =>
    `.${name
      .replace(/[( ].*/s, '')
      .replace(/::|#/g, '.')
      .toLowerCase()}.`;
  return dotted(qualifiedName).includes(dotted(argument));
}
