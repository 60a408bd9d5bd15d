import {
  type EmbedRequest,
  failed,
  type GenerateTask,
  type ModelId,
  type Request,
  type Runner,
  type ScoreTask,
} from '../../model-runner/protocol.ts';

/** Stands before the model, to spare it a review whose new words nobody will read. */
export class MutedModel implements Runner {
  /** While set, a task that the App's cache does not answer gets no text. */
  isMuted = false;

  constructor(private readonly model: Runner) {}

  prepare = (request: { model?: ModelId }) => this.model.prepare(request);
  embed = (request: EmbedRequest) => this.model.embed(request);
  generate = async (request: Request<GenerateTask>) => this.#silence(request) ?? this.model.generate(request);
  score = async (request: Request<ScoreTask>) => this.#silence(request) ?? this.model.score(request);
  close = () => this.model.close();

  #silence({ tasks }: Request<unknown>) {
    return this.isMuted ? tasks.map(() => failed('The model is muted.')) : null;
  }
}
