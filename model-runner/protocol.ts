// What the runner is asked and what it answers. It knows tokens and tensors, and nothing of comments.
import { createRequire } from 'node:module';

export const PROTOCOL_VERSION = 2;

/** Changes whenever a text's vector would, so that stored vectors are rebuilt. */
export const ENCODER_ID = 'all-MiniLM-L6-v2/1';

/** The backbones. The first is the default, and the second takes its place where it cannot run. */
export const MODEL_IDS: [string, string, ...string[]] = createRequire(import.meta.url)(
  '#root/model-runner/graphs/backbones.json',
);
export type ModelId = string;

export const ADAPTER_NAME = /^\w[\w.-]{0,99}$/;

export interface EmbedRequest {
  /** Which tower reads the texts: the memory holds summaries and is searched with code. */
  role: 'code' | 'summary';
  texts: string[];
  /** Whether to use the trained towers, in place of the encoder as it was published. */
  tuned?: boolean;
}

export interface Message {
  role: 'system' | 'user' | 'assistant';
  content: string;
  /** Retrieved texts that follow the content, best first. PinAttention weighs them, and reads only this message. */
  passages?: string[];
}

/** Asks for the assistant's next sentence. */
export interface GenerateTask {
  messages: Message[];
  maxTokens: number;
  /** For another wording: at its nth close choice of token, the model takes the runner-up. 0 is greedy. */
  variant?: number;
}

/** Asks how likely the assistant is to reply with a text. */
export interface ScoreTask {
  messages: Message[];
  text: string;
}

export interface Request<Task> {
  model: ModelId;
  /** Tuned weights to lay over the backbone. */
  adapter?: {
    /** An absolute path, whose file is sent to a remote runner; or a name in the runner's `adapters` folder. */
    name: string;
    /** The version of the caller's prompt. An adapter that was trained on another is refused. */
    promptVersion: number;
  };
  /** When given, each answer's `state` is cut down to its products with these. */
  directions?: number[][];
  tasks: Task[];
}

export interface Answer {
  text: string;
  /** False when the text was cut at the length limit or for looping. */
  complete: boolean;
  /** One for each token, where the model gives them. */
  logProbabilities: number[];
  /** From the middle of the backbone: the mean of the text's tokens' states, followed by the last one's. */
  state: number[];
  /** Why this one task got no text, as a sentence. */
  failure?: string;
}

export function failed(failure: string): Answer {
  return { text: '', complete: false, logProbabilities: [], state: [], failure };
}

export interface Backbone {
  model: ModelId;
  /** A digest that changes whenever the same request might be answered differently. */
  identity: string;
  /** Why this is not the default one, as a sentence, when none was named. */
  fallback: string | null;
}

/** Told roughly how much of a call is done, from 0 to 1. A runner on another machine does not tell. */
export type OnShare = (share: number) => void;

/** The local models, wherever they run. Aborting a call's signal stops its work, so a deadline goes in it too. */
export interface Runner {
  /** Gets the named backbone ready to load. With no name, it is the default, or the next where that cannot run. */
  prepare(request: { model?: ModelId }, signal?: AbortSignal): Promise<Backbone>;
  generate(request: Request<GenerateTask>, signal?: AbortSignal, onShare?: OnShare): Promise<Answer[]>;
  score(request: Request<ScoreTask>, signal?: AbortSignal): Promise<Answer[]>;
  /** Returns unit vectors, one a text. */
  embed(request: EmbedRequest, signal?: AbortSignal): Promise<Float32Array[]>;
  close(): Promise<void>;
}

/** How far a slow step has come. */
export interface Progress {
  label: string;
  done: number;
  total: number;
}
