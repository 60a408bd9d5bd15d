import type { FileParser, Language } from '../language.ts';
import type { Rules } from './rules.ts';

interface GrammarLanguage extends Omit<Language, 'load'> {
  rules(): Promise<{ rules: Rules }>;
  /** The grammar file for a path, where there are several. */
  grammarFor?(path: string): string;
}

/** A language that is read with tree-sitter. Its rules and the engine are imported only when a file is parsed. */
export function grammarLanguage({ rules, grammarFor, ...language }: GrammarLanguage): Language {
  const parsers = new Map<string, Promise<FileParser>>();
  async function open(file: string): Promise<FileParser> {
    const [{ openParser }, imported] = await Promise.all([import('./file-parser.ts'), rules()]);
    return openParser(language.id, file, imported.rules);
  }
  return {
    ...language,
    load(path) {
      const file = grammarFor?.(path) ?? language.grammars[0]?.file ?? '';
      const parser = parsers.get(file) ?? open(file);
      parsers.set(file, parser);
      return parser;
    },
  };
}
