export const PROTOCOL_VERSION = 1;

/** Changes whenever a text's vector would, so that stored vectors are rebuilt. */
export const ENCODER_ID = 'all-MiniLM-L6-v2/1';

export const MODEL_IDS = ['360m', '135m'] as const;
export type ModelId = (typeof MODEL_IDS)[number];

export interface EmbedRequest {
  /** Which tower reads the texts: the memory holds summaries and is searched with code. */
  role: 'code' | 'summary';
  texts: string[];
}

/** A documented symbol recalled from the repository. */
export interface Reference {
  path: string | null;
  name: string | null;
  code: string;
  summary: string;
}

/** A part of a comment to describe after the summary. */
export interface Field {
  kind: 'parameter' | 'typeParameter' | 'returns' | 'yields' | 'throws';
  name: string | null;
  type: string | null;
}

export interface WriteTask {
  language: string;
  path: string | null;
  /** Qualified by its class, as `Cart.total`. */
  name: string | null;
  kind: string | null;
  code: string;
  facts: string[];
  /** Best first. The runner decides how many to use. */
  references: Reference[];
  register: 'statement' | 'question';
  /** Words that the summary must start with, as Go's start with the symbol's name. */
  opening: string | null;
  fields: Field[];
  /** When given, the fields are left empty unless the summary is complete and has this much confidence. */
  fieldsFrom?: number;
}

export const ADAPTER_NAME = /^\w[\w.-]{0,99}$/;
/** In place of an adapter's name, asks for the backbone as it was published. */
export const NO_ADAPTER = 'none';

export const DECODINGS = ['greedy', 'beam'] as const;
export type Decoding = (typeof DECODINGS)[number];

export interface WriteRequest {
  model: ModelId;
  /**
   * Tuned weights to lay over the backbone: the name of a file in the runner's `adapters` folder, less `.safetensors`,
   * or an absolute path, whose file is sent to a runner on another machine.
   * Null takes the one that ships for the model and each task's language, if any.
   */
  adapter: string | null;
  /** Of summaries; greedy by default. */
  decoding?: Decoding;
  tasks: WriteTask[];
}

export interface Phrase {
  /** One line of plain text; empty when the model had nothing to say. */
  text: string;
  /** From 0 to 1. */
  confidence: number;
  /** False when the text was cut at the length limit or for looping. */
  complete: boolean;
}

export const SIGNS = [
  'likelihood',
  'weakest',
  'trust',
  'grounding',
  'naming',
  'borrowing',
  'length',
  'copied',
  'repetition',
  'size',
  'fit',
] as const;
export type Sign = (typeof SIGNS)[number];

/** What a summary's confidence is worked out from; confidence/evidence.ts explains each sign. Some may be unknown. */
export type Evidence = Partial<Record<Sign, number>>;

export interface Writing {
  summary: Phrase;
  evidence?: Evidence;
  /** One for each of the task's fields, in order. */
  fields: Phrase[];
  /** Indices of the task's references that the model saw, most trusted first. */
  usedReferences: number[];
}

export const COMMENT_PARTS = ['description', 'parameter', 'result', 'exception', 'remark'] as const;

/** One sentence of a comment, and the code that it speaks of. */
export interface JudgeTask {
  language: string;
  /** Both without comments. `oldCode` is null where there is no change to judge. */
  oldCode: string | null;
  code: string;
  sentence: string;
  /** Where in a doc comment the sentence stands; `remark` for a comment on a statement, a field or a constant. */
  part: (typeof COMMENT_PARTS)[number];
  /** The parameter whose entry holds it. */
  parameter: string | null;
}

export interface JudgeRequest {
  tasks: JudgeTask[];
}

/** Why a sentence is taken to be false. */
export interface Contradiction {
  /** From 0 to 1. */
  confidence: number;
  /** The false words, as offsets into the sentence. */
  start: number;
  end: number;
  /** The line of `code` that says otherwise, from 0, and what it says there. */
  line: number;
  instead: string;
  /** Words to put in place of the false ones, where those are sure. */
  replacement: string | null;
}

/** The model, wherever it runs. It keeps no text between calls. */
export interface Runner {
  /** Returns unit vectors, one a text. */
  embed(request: EmbedRequest): Promise<Float32Array[]>;
  write(request: WriteRequest): Promise<Writing[]>;
  /** A digest that changes whenever the same request might be answered differently; null when that cannot be told. */
  identify?(): Promise<string | null>;
  /** Returns null for each sentence that is not surely false. An older runner lacks it. */
  judge?(request: JudgeRequest): Promise<(Contradiction | null)[]>;
  close(): Promise<void>;
}

/** How far a slow first-use step has come, in bytes. */
export interface Progress {
  label: string;
  done: number;
  total: number;
}
