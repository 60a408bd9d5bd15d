import type { StyleId } from '../comments/types.ts';
import type { ParsedFile, UnparsedFile } from './symbol.ts';

export type LanguageId =
  | 'python'
  | 'javascript'
  | 'typescript'
  | 'java'
  | 'go'
  | 'rust'
  | 'c'
  | 'cpp'
  | 'csharp'
  | 'php'
  | 'ruby'
  | 'kotlin'
  | 'solidity'
  | 'sql';

/** A tree-sitter grammar, which the build copies from an npm package to `vendor/grammars/`. */
export interface Grammar {
  /** With its exact version. */
  package: string;
  file: string;
}

/** Turns one file into symbols. Runs in the parsing worker, which is stopped if it takes too long. */
export interface FileParser {
  parse(path: string, text: string): ParsedFile | UnparsedFile | Promise<ParsedFile | UnparsedFile>;
}

export interface Language {
  id: LanguageId;
  /** As people write it: `C#`. */
  name: string;
  /** In lower case, with the dot. Matched in any letter case. */
  extensions: string[];
  /** The default comes first. */
  styles: StyleId[];
  /** Globs for the files that hold its tests. */
  testPaths: string[];
  grammars: Grammar[];
  /** Imports and prepares all that parsing this file needs. Called before each file, and not held to the deadline. */
  load(path: string, text: string): Promise<FileParser>;
}
