import {
  type Answer,
  type Backbone,
  type EmbedRequest,
  failed,
  type GenerateTask,
  MODEL_IDS,
  type ModelId,
  type Request,
  type Runner,
  type ScoreTask,
} from '../../model-runner/protocol.ts';
import { weightsFor } from '../../src/review/verify/weights.ts';
import { wordsOf } from '../../src/text/index.ts';
import { type AskedField, readPrompt, type Task } from './read-prompt.ts';

const DIMENSIONS = 384;

export interface Said extends Pick<Answer, 'text' | 'complete' | 'failure'> {
  /** What the state adds to the discriminator's log-odds. Its other inputs add less than 10 either way. */
  lean: number;
}

/** Sure at any threshold below 1, and unsure at any above 0, whatever the fitted weights are. */
export const SURE = { lean: 22 };
export const UNSURE = { lean: -22 };

/** What to say of a task, or of one of its fields. Undefined takes a sure, plain sentence that differs by symbol. */
export type Script = (task: Task, field?: AskedField) => string | Partial<Said> | undefined;

/** Stands in for the model where a test is about what surrounds it. */
export class ScriptedWriter implements Runner {
  /** One for each symbol each time that it is written, with the references of all its wordings and its fields. */
  readonly tasks: (Task & { fields: AskedField[] })[] = [];
  /** Every call of `generate`, as it came. */
  readonly requests: Request<GenerateTask>[] = [];
  /** What the memory had embedded. */
  readonly embedded: string[] = [];
  /** The summaries that the discriminator weighed: all that were recalled, shown to the model or not, and the wordings. */
  readonly weighed: string[] = [];

  constructor(private readonly script: Script = () => undefined) {}

  async prepare({ model = MODEL_IDS[0] }: { model?: ModelId }): Promise<Backbone> {
    return { model, identity: this.identity(), fallback: null };
  }

  /** Differs each time, so that no answer is cached. A test of the cache replaces it. */
  identity = (): string => crypto.randomUUID();

  async embed({ role, texts, tuned }: EmbedRequest) {
    if (!tuned) this.embedded.push(...texts);
    else if (role === 'summary') this.weighed.push(...texts);
    return texts.map((text) => {
      const vector = new Float32Array(DIMENSIONS);
      for (const word of wordsOf(text)) vector[Number.parseInt(word.slice(0, 8), 36) % DIMENSIONS || 0] = 1;
      const length = Math.hypot(...vector) || 1;
      return vector.map((value) => value / length);
    });
  }

  async generate(request: Request<GenerateTask>): Promise<Answer[]> {
    this.requests.push(request);
    return request.tasks.map(({ messages, variant = 0 }) => {
      const { task, field } = readPrompt(messages);
      const asked = { ...task, variant, adapter: request.adapter?.name ?? null };
      this.#record(asked, field);
      return answerOf(request.model, asked, field, this.script(asked, field));
    });
  }

  /** The script is asked with `given` set, and decides all but the text. */
  async score(request: Request<ScoreTask>): Promise<Answer[]> {
    return request.tasks.map(({ messages, text }) => {
      const { task, field } = readPrompt(messages);
      const asked = { ...task, variant: 0, adapter: request.adapter?.name ?? null, given: text };
      return { ...answerOf(request.model, asked, field, this.script(asked, field)), text };
    });
  }

  async close() {}

  #record(task: Task, field?: AskedField): void {
    const isFirstWording = !field && task.variant === 0 && task.references.length === 0;
    const earlier = this.tasks.findLast(({ name, code }) => name === task.name && code === task.code);
    if (isFirstWording || !earlier) this.tasks.push({ ...task, fields: field ? [field] : [] });
    else if (field) earlier.fields.push(field);
    else if (task.references.length > 0) earlier.references = task.references;
  }
}

function answerOf(model: ModelId, task: Task, field: AskedField | undefined, scripted: ReturnType<Script>): Answer {
  const subject = wordsOf(task.name?.split('.').at(-1) ?? 'it').join(' ');
  const text = field ? 'Something worth knowing.' : `Handle ${subject} with care.`;
  // Unless the script says otherwise, the wording with references is the best, and a copied one is the worst.
  const usual = { text, complete: true, lean: task.given ? UNSURE.lean : SURE.lean + (task.references[0] ? 10 : 0) };
  const { lean, failure, ...said }: Said = {
    ...usual,
    ...(typeof scripted === 'string' ? { text: scripted } : scripted),
  };
  if (failure) return failed(failure);
  const weights = weightsFor(model);
  const { features } = field ? weights.field : weights.summary;
  const probes = Object.keys(weights.probes).map((name) => features[name] ?? { mean: 0, weight: 0 });
  const squares = probes.reduce((sum, { weight }) => sum + weight ** 2, 0);
  const state = probes.map(({ mean, weight }) => mean + (lean * weight) / squares);
  return { ...said, logProbabilities: wordsOf(said.text).map(() => -0.3), state };
}
