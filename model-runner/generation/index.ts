// Turns messages into answers with one backbone: the chat template, batching, and choosing or scoring each token.
import type { Adapter } from '../adapters/adapter-file.ts';
import { AdapterShelf } from '../adapters/adapter-shelf.ts';
import { Decoder } from '../inference/decoder.ts';
import { Token, TokenCache } from '../inference/token-cache.ts';
import {
  type Answer,
  failed,
  type GenerateTask,
  type Message,
  type ModelId,
  type Request,
  type ScoreTask,
} from '../protocol.ts';
import type { ModelSettings } from '../weights/settings.ts';
import { type Batch, type Job, runBatch } from './batch.ts';
import { encodeChat } from './chat.ts';
import { GivenReply, type Reply, WrittenReply } from './reply.ts';

/** Tokens held at once, and so the most in one prompt with its reply. For the 3B they take 590 MB. */
const SLOTS = 3600;
/** No prompt of more can fit, so it is refused before it is tokenized. */
const MAX_CHARACTERS = 16 * SLOTS;
const TOO_LONG = `The prompt is longer than the ${SLOTS} tokens that the model reads.`;

export class Generator {
  readonly #cache: TokenCache;
  readonly #adapters: AdapterShelf;
  /** What was read under one adapter is of no use under another. The decoder stands for no adapter. */
  readonly #roots = new WeakMap<Adapter | Decoder, Token>();

  constructor(
    private readonly decoder: Decoder,
    { adapters }: Pick<ModelSettings, 'adapters'>,
  ) {
    this.#cache = new TokenCache(decoder.shape, SLOTS);
    this.#adapters = new AdapterShelf(adapters, decoder);
  }

  static async load(id: ModelId, settings: ModelSettings): Promise<Generator> {
    return new Generator(await Decoder.load(id, settings), settings);
  }

  generate(request: Request<GenerateTask>, beforeStep?: Batch['beforeStep']): Promise<Answer[]> {
    return this.#run(request, (task, prompt) => new WrittenReply(this.decoder.tokenizer, prompt, task), beforeStep);
  }

  score(request: Request<ScoreTask>, beforeStep?: Batch['beforeStep']): Promise<Answer[]> {
    return this.#run(
      request,
      ({ text }) => new GivenReply(text, this.decoder.tokenizer.encode(text, SLOTS)),
      beforeStep,
    );
  }

  async #run<Task extends { messages: Message[] }>(
    { tasks, adapter: named, directions }: Request<Task>,
    replyTo: (task: Task, prompt: number[]) => Reply,
    beforeStep: Batch['beforeStep'] = async () => {},
  ): Promise<Answer[]> {
    const { decoder } = this;
    const adapter = named ? await this.#adapters.take(named.name, named.promptVersion) : null;
    const root = this.#roots.get(adapter ?? decoder) ?? new Token();
    this.#roots.set(adapter ?? decoder, root);
    const answers = tasks.map(() => failed(TOO_LONG));
    const jobs = tasks.flatMap((task, at): Job[] => {
      if (JSON.stringify(task.messages).length > MAX_CHARACTERS) return [];
      const prompt = encodeChat(task.messages, decoder.chat, decoder.tokenizer);
      const reply = replyTo(task, prompt.tokens);
      const onEnd = (tokens: Token[]) => {
        const { text, complete, logProbabilities } = reply;
        const state = this.#stateOf(tokens);
        answers[at] = { text, complete, logProbabilities, state: directions?.map((by) => dot(state, by)) ?? state };
      };
      return prompt.tokens.length + reply.maxTokens <= SLOTS ? [{ prompt, reply, onEnd }] : [];
    });
    await runBatch({ decoder, cache: this.#cache, adapter, root, beforeStep }, jobs);
    return answers;
  }

  #stateOf(tokens: Token[]): number[] {
    const states = tokens.map((token) => this.#cache.stateOf(token, 'middle_states'));
    const last = [...(states.at(-1) ?? [])];
    const mean = last.map((_, at) => states.reduce((sum, state) => sum + (state[at] as number), 0) / states.length);
    return [...mean, ...last];
  }
}

function dot(a: number[], b: number[]): number {
  return a.reduce((sum, value, at) => sum + value * (b[at] ?? 0), 0);
}
