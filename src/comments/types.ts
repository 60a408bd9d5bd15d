export const STYLE_IDS = [
  'google',
  'numpy',
  'sphinx',
  'pep257',
  'jsdoc',
  'tsdoc',
  'javadoc',
  'godoc',
  'rustdoc',
  'doxygen',
  'xmldoc',
  'phpdoc',
  'yard',
  'rdoc',
  'kdoc',
  'natspec',
  'sql',
  'dbt',
] as const;
export type StyleId = (typeof STYLE_IDS)[number];

/** One described parameter, type parameter, result or exception. */
export interface DocEntry {
  name: string | null;
  type: string | null;
  description: string;
  optional?: boolean;
  variadic?: 'positional' | 'keyword';
  /** The described members of a destructured parameter. */
  fields?: DocEntry[];
}

/** What a doc comment says, in plain text, whatever its style. */
export interface DocContent {
  /** The first sentence, on one line. Empty when the comment has only tags. */
  summary: string;
  typeParameters: DocEntry[];
  parameters: DocEntry[];
  returns: DocEntry[];
  yields: DocEntry[];
  throws: DocEntry[];
}

export type DocSection = 'parameters' | 'returns' | 'throws';

/** How a comment is laid out in one part of one repository. */
export interface CommentFormat {
  style: StyleId;
  /** The opening delimiter, such as `"""`, `///` or `/**`. */
  opener: string;
  /** The last column that text may reach, indentation included. */
  width: number;
  /** Whether tags repeat types. */
  types: boolean;
}
