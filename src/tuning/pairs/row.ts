import type { Field, WriteTask } from '../../../model-runner/protocol.ts';

export interface DescribedField extends Field {
  description: string;
}

/** One documented symbol. A project's rows stand together, and so do a file's, in source order. */
export interface CorpusRow {
  /** Unique in the corpus. */
  id: string;
  language: string;
  /** The project. References for a row are drawn from the other rows of its `repo`. */
  repo: string;
  path: string | null;
  /** Qualified by its class, as `Cart.total`. */
  name: string | null;
  kind: string | null;
  /** As the product shows it to the model: without doc comments, and cut at 4,000 characters. */
  code: string;
  facts: string[];
  register: WriteTask['register'];
  summary: string;
  /** Those that the comment describes, in the order in which the product asks for them. */
  fields: DescribedField[];
  /** From 0 to 1: how far the summary is a whole sentence that says more than the name and can be told from the code. */
  quality: number;
}
