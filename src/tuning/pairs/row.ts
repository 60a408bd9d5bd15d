import type { Subject } from '../../memory/index.ts';
import type { Field } from '../../review/candidate.ts';
import type { Register } from '../../review/write/prompt.ts';

export interface DescribedField extends Omit<Field, 'description'> {
  description: string;
}

/** One documented symbol, as the product shows it. A project's rows stand together, and so do a file's, in source order. */
export interface CorpusRow extends Subject {
  /** Unique in the corpus. */
  id: string;
  /** The project. References for a row are drawn from the other rows of its `repo`. */
  repo: string;
  /** What a comment may name besides what the code holds. */
  related: string[];
  register: Register;
  summary: string;
  /** Those that the comment describes, in the order in which the product asks for them. */
  fields: DescribedField[];
  /** From 0 to 1: how far the summary is a whole sentence that says more than the name and can be told from the code. */
  quality: number;
}
