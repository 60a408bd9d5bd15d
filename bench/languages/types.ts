import type { StyleId } from '../../src/comments/types.ts';

/** A release in a package registry. A Maven name is `group:artifact`; a Debian version is upstream's, in Debian 12. */
export interface Release {
  registry: 'pypi' | 'npm' | 'maven' | 'go' | 'crates' | 'debian' | 'debian-source';
  name: string;
  version: string;
}

export interface Project {
  name: string;
  /** A pinned release, or a folder on this machine. */
  source: Release | { path: string };
  /** Globs of the files to judge. */
  include: string[];
  exclude?: string[];
  /** Globs of other files that the judge needs, such as a build file. */
  support?: string[];
  /** The style that its maintainers really write. */
  style: StyleId;
  /** How many comments must be written back, for a small project that stands beside one of full size. */
  minSymbols?: number;
}

/** A copy of a project, put before a judge. */
export interface Exhibit {
  root: string;
  /** Relative to `root`. */
  files: string[];
  style: StyleId;
}

/** A declaration that the language's own tool sees as documented. */
export interface Documented {
  path: string;
  name: string;
  /** Any line of the declaration's head, counted from 1. */
  line: number;
  /** Where else its comment may stand, as a C function's may at its definition. */
  alsoAt?: { path: string; line: number }[];
}

/** What outside tools say of one exhibit. Nothing in it may come from docwren's own parser. */
export interface Testimony {
  /** For each file or compiled unit, text that is equal exactly when its code is. */
  code: Record<string, string>;
  /** Without line numbers, so that they compare across edits. A warning about a missing tag is left out. */
  errors: string[];
  /** How the errors would start that the tool did not look for, because it stopped at an earlier fault in a comment. */
  unchecked?: string[];
  /** Only of the kinds that docwren covers. */
  documented: Documented[];
}

/** Everything that the benchmark knows about one language. */
export interface Judge {
  language: string;
  /** The outside tools, as the report names them. */
  tools: string;
  projects: Project[];
  /** Throws `MissingTool` when a tool is absent and cannot be installed. */
  examine(exhibit: Exhibit): Promise<Testimony>;
  /** A bad edit to one judged file's text. It must change `code` and add to `errors`, or the judge proves nothing. */
  sabotage(text: string): string;
  /** Set where macros keep some declarations from parsing. Those are counted apart. */
  hasMacros?: boolean;
}
