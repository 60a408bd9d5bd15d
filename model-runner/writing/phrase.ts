import type { Tokenizer } from '../inference/tokenizer.ts';
import type { Phrase } from '../protocol.ts';

export interface PhraseRules {
  /** Text that the model has already been made to say. */
  opening: string;
  maxTokens: number;
  /** Tokens that no word may start with. */
  barred: ReadonlySet<number>;
  /** When given, the phrase starts with one of these tokens, and only the choice among them counts in its confidence. */
  starters?: number[];
}

const FULL_STOP = /(?:(?<!\.)\.|(?<!["'`.])\.["'`)])$/;
const ABBREVIATION = /\b(?:e\.g|i\.e|vs|cf|incl|approx|resp|w\.r\.t|a\.k\.a)\.$/i;
const LOOP_TOKENS = 4;
/** Further below the best logit than this, a token adds nothing to the softmax's sum. */
const NEGLIGIBLE_LOGIT_GAP = 16;
const MAX_REFUSALS = 32;

interface Choice {
  token: number;
  piece: string;
  logProbability: number;
}

/** Builds one sentence, a token at a time. */
export class PhraseBuilder {
  readonly tokens: number[] = [];
  /** One for each token. */
  readonly logProbabilities: number[] = [];
  readonly #tokenizer: Pick<Tokenizer, 'decode' | 'controlTokens'>;
  readonly #rules: PhraseRules;
  #text = '';
  #state: 'open' | 'complete' | 'cut' = 'open';
  #total = 0;

  constructor(tokenizer: Pick<Tokenizer, 'decode' | 'controlTokens'>, rules: PhraseRules) {
    this.#tokenizer = tokenizer;
    this.#rules = rules;
  }

  /** Takes the likeliest token and returns it for the model to read, or null at the end. Overwrites `logits`. */
  next(logits: Float32Array): number | null {
    if (this.isOpen) this.#take(this.#choices(logits, 1)[0] as Choice);
    return this.isOpen ? (this.tokens.at(-1) as number) : null;
  }

  /** Copies of this phrase, each carried on by one of the likeliest tokens. Overwrites `logits`. */
  branches(logits: Float32Array, count: number): PhraseBuilder[] {
    return this.#choices(logits, count).map((choice) => {
      const branch = new PhraseBuilder(this.#tokenizer, this.#rules);
      branch.tokens.push(...this.tokens);
      branch.logProbabilities.push(...this.logProbabilities);
      branch.#text = this.#text;
      branch.#total = this.#total;
      branch.#take(choice);
      return branch;
    });
  }

  get isOpen(): boolean {
    return this.#state === 'open';
  }

  /** The log-probability of every choice so far, that of ending included. */
  get total(): number {
    return this.#total;
  }

  get phrase(): Phrase {
    const complete = this.#state === 'complete';
    if (this.tokens.length === 0) return { text: '', confidence: 0, complete };
    return {
      text: oneLine(this.#rules.opening + this.#text),
      confidence: likelihoodOf(this.logProbabilities),
      complete,
    };
  }

  #take({ token, piece, logProbability }: Choice): void {
    this.#total += logProbability;
    if (endsSentence(this.#text, piece) || this.#tokenizer.controlTokens.has(token)) this.#state = 'complete';
    else if (this.tokens.length === this.#rules.maxTokens || repeatsItself([...this.tokens, token]))
      this.#state = 'cut';
    else {
      this.tokens.push(token);
      this.logProbabilities.push(logProbability);
      this.#text = this.#tokenizer.decode(this.tokens);
    }
  }

  /** The probabilities are the model's own, before any refusal, so a phrase that had to be steered is less sure. */
  #choices(logits: Float32Array, count: number): Choice[] {
    const { starters } = this.#rules;
    if (starters && this.tokens.length === 0) keepOnly(logits, starters);
    const choices: Choice[] = [];
    let normalizer: number | undefined;
    for (let refusals = 0; choices.length < count; ) {
      const token = indexOfLargest(logits);
      normalizer ??= logSumExp(logits, logits[token] as number);
      const piece = this.#tokenizer.decode([token]);
      if (this.#allows(token, piece) || ++refusals > MAX_REFUSALS) {
        choices.push({ token, piece, logProbability: (logits[token] as number) - normalizer });
      }
      logits[token] = Number.NEGATIVE_INFINITY;
    }
    return choices;
  }

  #allows(token: number, piece: string): boolean {
    // This keeps the phrase from being empty, and an opening's last word from growing.
    if (this.tokens.length === 0 && !/^ \S/.test(piece)) return false;
    const startsWord = piece.startsWith(' ') || !/\p{L}$/u.test(this.#text);
    return !(startsWord && this.#rules.barred.has(token)) || endsSentence(this.#text, piece);
  }
}

export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
}

/** The geometric mean of the tokens' probabilities. */
export function likelihoodOf(logProbabilities: number[]): number {
  return Math.min(1, Math.exp(logProbabilities.reduce((sum, value) => sum + value) / logProbabilities.length));
}

/** It takes the next piece to tell: `os.path`, `1.5` and Ruby's `empty? returns` all go on. */
export function endsSentence(text: string, next: string): boolean {
  if (/[\r\n]/.test(next)) return true;
  if (/[!?]$/.test(text)) return /^ \p{Lu}/u.test(next);
  return next.startsWith(' ') && FULL_STOP.test(text) && !ABBREVIATION.test(text);
}

/** True when the last few tokens have now come three times, or any longer run twice in a row. */
export function repeatsItself(tokens: unknown[]): boolean {
  const endsAt = (end: number, length: number) =>
    end >= length && tokens.slice(-length).every((token, i) => token === tokens[end - length + i]);
  for (let length = LOOP_TOKENS; 2 * length <= tokens.length; length++) {
    if (endsAt(tokens.length - length, length)) return true;
  }
  return tokens.filter((_, i) => endsAt(i + 1, LOOP_TOKENS)).length >= 3;
}

function keepOnly(logits: Float32Array, tokens: number[]): void {
  const kept = tokens.map((token) => [token, logits[token] as number] as const);
  logits.fill(Number.NEGATIVE_INFINITY);
  for (const [token, logit] of kept) logits[token] = logit;
}

export function indexOfLargest(values: Float32Array): number {
  let best = 0;
  for (let i = 1; i < values.length; i++) if ((values[i] as number) > (values[best] as number)) best = i;
  return best;
}

function logSumExp(values: Float32Array, largest: number): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) {
    const gap = largest - (values[i] as number);
    if (gap < NEGLIGIBLE_LOGIT_GAP) sum += Math.exp(-gap);
  }
  return largest + Math.log(sum);
}
