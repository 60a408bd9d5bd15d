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

/** One described parameter, type parameter, result or exception. An exception has a type and no name. */
export interface DocEntry {
  name: string | null;
  type: string | null;
  description: string;
  optional?: boolean;
  variadic?: 'positional' | 'keyword';
  /** The described members of a destructured parameter. */
  fields?: DocEntry[];
}

/** What a doc comment says, whatever its style: plain text, with `backticks` around code. */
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
  /** Whether a lone summary that fits shares one line with both delimiters (in C#, with both tags). */
  oneLine: boolean;
  /** Whether a comment of several lines starts its text right after the opener. */
  textOnOpeningLine: boolean;
  /** The tag before the summary without its prefix, such as `notice`, `dev` or `brief`. Empty for none. */
  summaryTag: string;
  tagPrefix: '@' | '\\';
  returnTag: 'return' | 'returns';
  /** Whether a hyphen parts a parameter's name from its description. */
  hyphen: boolean;
  blankBeforeTags: boolean;
  /** Columns by which a section's entries, or a tag's later lines, are indented. */
  hangingIndent: number;
  /** Sections that a linter demands together, so that a docstring with a gap in one is cut to its summary. */
  required: DocSection[];
}

export type BlockKind =
  /** The opening or closing delimiter of a block comment. */
  | 'delimiter'
  /** Running text, in which the summary is found. */
  | 'description'
  /** A section's title, such as `Args:`. */
  | 'heading'
  | 'parameter'
  | 'typeParameter'
  | 'return'
  | 'yield'
  | 'throw'
  /** A type given apart from its entry: Sphinx's `:type x:` and `:rtype:`. */
  | 'parameterType'
  | 'returnType'
  /** Any other tag or section. */
  | 'other';

/** A run of characters with one role. `frame` is delimiters, margins and line endings; `markup` is punctuation. */
export interface DocPart {
  role: 'frame' | 'markup' | 'tag' | 'name' | 'type' | 'prose';
  text: string;
}

/** One entry, heading or passage. It owns its lines whole, unless it shares one with a delimiter or another block. */
export interface DocBlock {
  kind: BlockKind;
  parts: DocPart[];
}

/** A comment taken apart with no byte lost, so that changing one part leaves the rest as it was. */
export interface DocComment {
  blocks: DocBlock[];
  content: DocContent;
  /** The style that its tags or sections show. Null for bare prose, which fits any. */
  style: StyleId | null;
  /** Whether it takes in another's comment, whatever it adds. */
  borrows: boolean;
  /** Whether it only points at its parent's comment. */
  inherits: boolean;
  /** As in `CommentFormat`, without a Python string's prefix. */
  opener: string;
}
