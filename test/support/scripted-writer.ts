import { randomUUID } from 'node:crypto';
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
import { referenceWeights, weightsFor } from '../../src/review/verify/weights.ts';
import { wordsOf } from '../../src/text/index.ts';
import { type AskedField, readPrompt, type Task } from './read-prompt.ts';

const DIMENSIONS = 384;
const USUAL_FIT = 0.5;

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
  /** Whether the discriminator is led to expect that the reference with this summary helps. */
  helps = (_summary: string) => true;
  /** Differs each time, so that no answer is cached. A test of the cache replaces it. */
  identity = (): string => randomUUID();
  /** All that it has answered. Null while it has not been chosen as the writer. */
  #said: Set<string> | null = null;

  constructor(private readonly script: Script = () => undefined) {}

  async prepare({ model = MODEL_IDS[0] }: { model?: ModelId }): Promise<Backbone> {
    this.#said ??= new Set();
    return { model, identity: this.identity(), fallback: null };
  }

  async embed({ role, texts, tuned }: EmbedRequest) {
    if (!tuned) this.embedded.push(...texts);
    if (!tuned || !this.#said) return texts.map(vectorOf);
    // The trained towers serve the discriminator alone, which takes the product of the two as a text's fit.
    const areWordings = texts.every((text) => this.#said?.has(text));
    const fitOf = (text: string) => (areWordings ? USUAL_FIT : decisiveFit(this.helps(text)));
    return texts.map((text) => Float32Array.of(role === 'code' ? 1 : fitOf(text)));
  }

  async generate(request: Request<GenerateTask>): Promise<Answer[]> {
    this.requests.push(request);
    return request.tasks.map(({ messages, variant = 0 }) => {
      // `doctor` asks for any reply at all.
      if (messages.length === 1) return { text: 'Hello.', complete: true, logProbabilities: [-0.3], state: [] };
      const { task, field } = readPrompt(messages);
      const asked = { ...task, variant, adapter: request.adapter?.name ?? null };
      this.#record(asked, field);
      return this.#say(answerOf(request.model, asked, field, this.script(asked, field)));
    });
  }

  /** The script is asked with `given` set, and decides all but the text. */
  async score(request: Request<ScoreTask>): Promise<Answer[]> {
    return request.tasks.map(({ messages, text }) => {
      const { task, field } = readPrompt(messages);
      const asked = { ...task, variant: 0, adapter: request.adapter?.name ?? null, given: text };
      return this.#say({ ...answerOf(request.model, asked, field, this.script(asked, field)), text });
    });
  }

  async close() {}

  #say(answer: Answer): Answer {
    this.#said?.add(answer.text);
    return answer;
  }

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

function vectorOf(text: string): Float32Array {
  const vector = new Float32Array(DIMENSIONS);
  for (const word of wordsOf(text)) vector[Number.parseInt(word.slice(0, 8), 36) % DIMENSIONS || 0] = 1;
  const length = Math.hypot(...vector) || 1;
  return vector.map((value) => value / length);
}

/** A fit at which a reference's chance is 1 or next to 0, so that those that help keep the order of their recall. */
function decisiveFit(helps: boolean): number {
  const { fit } = referenceWeights().features;
  if (!fit?.weight) throw new Error('The judge of references gives the fit no weight.');
  return fit.mean + (helps ? 100 : -100) / fit.weight;
}
