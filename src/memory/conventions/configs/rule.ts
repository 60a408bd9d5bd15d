import type { CommentFormat } from '../../../comments/index.ts';
import type { LanguageId } from '../../../languages/index.ts';
import type { Mood } from '../mood.ts';

export type Demand = 'always' | 'listed' | 'never';

/** What a linter's or formatter's config can say about comments. */
export interface StatedValues extends Partial<Omit<CommentFormat, 'tagPrefix' | 'hangingIndent' | 'required'>> {
  mood?: Mood;
  /** Whether a docstring with any section must have them all. */
  wholeDocstrings?: boolean;
  /** Whether a comment must describe these. With `listed`, only one that has some entry. */
  parameters?: Demand;
  returns?: Demand;
  throws?: Demand;
}

/** Within one file, a later rule outranks an earlier one. */
export interface Rule {
  /** Every language when absent. */
  languages?: LanguageId[];
  /** Globs from the config's folder. Every file when absent. */
  paths?: string[];
  values: StatedValues;
  /** Set when the tool allows these values without demanding them, so that the project's convention comes first. */
  isHint?: boolean;
}

/** May throw on a broken file. */
export type ConfigReader = (text: string) => Rule[];

/** A rule that holds only the values that are set. */
export function rule(languages: LanguageId[] | undefined, values: StatedValues, paths?: string[]): Rule {
  return {
    languages,
    paths,
    values: Object.fromEntries(Object.entries(values).filter(([, set]) => set !== undefined)),
  };
}

/** A line length, if it is one that a comment could be wrapped to. */
export function width(value: unknown): number | undefined {
  const columns = Number(value);
  return Number.isInteger(columns) && columns >= 40 && columns <= 400 ? columns : undefined;
}
