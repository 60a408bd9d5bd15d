import type { Answer, EmbedRequest, GenerateTask, OnShare, Request, ScoreTask } from '../../model-runner/protocol.ts';

/** Which model answers, and what it can do. */
export interface ModelCard {
  /** A backbone's id, or `endpoint`. */
  id: string;
  /** Changes whenever the same task might be answered differently. */
  identity: string;
  /** Whether it can score a given text, give its states and take an adapter. An endpoint cannot. */
  isOpen: boolean;
}

export interface CallOptions extends Pick<Request<unknown>, 'adapter' | 'directions'> {
  /** Stops the work. A deadline is given as `AbortSignal.timeout`. */
  signal?: AbortSignal;
  /** For `generate`. */
  onShare?: OnShare;
}

/** Each call takes a batch, and answers in its order. One task's failure is in its answer; the model's is thrown. */
export interface LanguageModel {
  /** The first call may download the model. */
  describe(signal?: AbortSignal): Promise<ModelCard>;
  generate(tasks: GenerateTask[], options?: CallOptions): Promise<Answer[]>;
  score(tasks: ScoreTask[], options?: CallOptions): Promise<Answer[]>;
  embed(request: EmbedRequest, signal?: AbortSignal): Promise<Float32Array[]>;
}
