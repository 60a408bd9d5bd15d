import type { Tokenizer } from '../inference/tokenizer.ts';
import type { GenerateTask } from '../protocol.ts';
import { guessNext } from './guess.ts';
import { summarizeLogits } from './logits.ts';
import { endsSentence, oneLine, repeatsItself } from './sentence.ts';

/** A reply that is written, or checked, a token at a time. */
export interface Reply {
  readonly maxTokens: number;
  readonly tokens: number[];
  readonly logProbabilities: number[];
  readonly text: string;
  readonly complete: boolean;
  /** The tokens that may come next, which are read in the same step. `mayGuess` is false when steps are full. */
  ahead(mayGuess: boolean): number[];
  /** Takes the next token and returns it, or null at the end. */
  next(logits: Float32Array): number | null;
}

type Vocabulary = Pick<Tokenizer, 'decode' | 'controlTokens'>;

/** A choice is close when the runner-up has this log-probability. */
const CLOSE = Math.log(0.1);

export class WrittenReply implements Reply {
  readonly tokens: number[] = [];
  readonly logProbabilities: number[] = [];
  readonly maxTokens: number;
  complete = false;
  #text = '';
  #closeChoicesLeft: number;

  constructor(
    private readonly tokenizer: Vocabulary,
    private readonly prompt: number[],
    { maxTokens, variant = 0 }: Pick<GenerateTask, 'maxTokens' | 'variant'>,
  ) {
    this.maxTokens = maxTokens;
    this.#closeChoicesLeft = variant;
  }

  get text(): string {
    return oneLine(this.#text);
  }

  ahead(mayGuess: boolean): number[] {
    return mayGuess ? guessNext(this.prompt, this.tokens).slice(0, this.maxTokens - this.tokens.length) : [];
  }

  next(logits: Float32Array): number | null {
    const { best, second, normalizer } = summarizeLogits(logits);
    const isClose = (logits[second] as number) - normalizer >= CLOSE && this.#differ(best, second);
    const token = isClose && --this.#closeChoicesLeft === 0 ? second : best;
    const piece = this.tokenizer.decode([token]);
    if (this.tokenizer.controlTokens.has(token) || endsSentence(this.#text, piece)) {
      // One token may hold a closing bracket, a full stop and the line break.
      this.#text += /^\S*(?=[\r\n])/.exec(piece)?.[0] ?? '';
      this.complete = true;
      return null;
    }
    if (this.tokens.length === this.maxTokens || repeatsItself([...this.tokens, token])) return null;
    this.tokens.push(token);
    this.logProbabilities.push((logits[token] as number) - normalizer);
    this.#text = this.tokenizer.decode(this.tokens);
    return token;
  }

  /** "Return" for "Returns" would lead to the same sentence. */
  #differ(...tokens: [number, number]): boolean {
    const [a = '', b = ''] = tokens.map((token) => this.tokenizer.decode([token]).trim().toLowerCase());
    return !a.startsWith(b) && !b.startsWith(a);
  }
}

export class GivenReply implements Reply {
  readonly tokens: number[] = [];
  readonly logProbabilities: number[] = [];
  readonly complete = true;
  readonly maxTokens: number;

  constructor(
    readonly text: string,
    private readonly given: number[],
  ) {
    this.maxTokens = given.length;
  }

  ahead(): number[] {
    return this.given.slice(this.tokens.length);
  }

  next(logits: Float32Array): number | null {
    const token = this.given[this.tokens.length];
    if (token === undefined) return null;
    this.tokens.push(token);
    this.logProbabilities.push((logits[token] as number) - summarizeLogits(logits).normalizer);
    return token;
  }
}
