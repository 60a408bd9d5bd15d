import type { Located } from './symbols.ts';
import type { Documented, Testimony } from './types.ts';

export interface Objections {
  /** The files or compiled units whose code differs. */
  changed: string[];
  /** Errors that the original lacked. */
  errors: string[];
}

export function compare(original: Testimony, edited: Testimony): Objections {
  const units = new Set([...Object.keys(original.code), ...Object.keys(edited.code)]);
  const forgiven = tally(original.errors);
  return {
    changed: [...units].filter((unit) => original.code[unit] !== edited.code[unit]),
    errors: edited.errors.filter((error) => {
      forgiven[error] = (forgiven[error] ?? 0) - 1;
      return forgiven[error] < 0;
    }),
  };
}

export interface Recognition {
  /** The symbols that both the outside tool and docwren see as documented. */
  agreed: Located[];
  /** Documented for the tool, while docwren sees the declaration with no comment. */
  missed: Documented[];
  /** Documented for the tool, while docwren cannot read the declaration. */
  unparsed: Documented[];
}

export function recognise(documented: Documented[], symbols: Located[]): Recognition {
  const recognition: Recognition = { agreed: [], missed: [], unparsed: [] };
  for (const declaration of documented) {
    const places = [declaration, ...(declaration.alsoAt ?? [])];
    const candidates = places.flatMap(({ path, line }) =>
      symbols.filter(({ name, range, ...symbol }) => {
        if (symbol.path !== path || line < range.startLine || line > range.endLine) return false;
        // Tools differ in what they call operators and constructors.
        const isOperator = [name, declaration.name].every((one) => /^operator\b/.test(one));
        return name === declaration.name || isOperator || line === range.startLine;
      }),
    );
    const agreed = candidates.findLast((symbol) => symbol.doc);
    if (agreed) recognition.agreed.push(agreed);
    else if (candidates.some(({ traits }) => !traits.includes('syntax-error'))) recognition.missed.push(declaration);
    else recognition.unparsed.push(declaration);
  }
  return recognition;
}

export function tally(values: string[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const value of values) counts[value] = (counts[value] ?? 0) + 1;
  return counts;
}
