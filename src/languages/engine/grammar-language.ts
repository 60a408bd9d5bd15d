import type { Language } from '../language.ts';

/** A language that is read with tree-sitter. */
export function grammarLanguage(definition: Omit<Language, 'load'>): Language {
  return {
    ...definition,
    load: async () => ({
      parse: (path) => ({ path, skipped: 'syntax-error', detail: `${definition.name} is not read yet.` }),
    }),
  };
}
