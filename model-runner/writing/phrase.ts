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

/** Chooses one sentence greedily, a token at a time. */
export class PhraseBuilder {
  readonly #tokenizer: Pick<Tokenizer, 'decode' | 'controlTokens'>;
  readonly #rules: PhraseRules;
  readonly #tokens: number[] = [];
  readonly #logProbabilities: number[] = [];
  #text = '';
  #complete = false;

  constructor(tokenizer: Pick<Tokenizer, 'decode' | 'controlTokens'>, rules: PhraseRules) {
    this.#tokenizer = tokenizer;
    this.#rules = rules;
  }

  /** Returns the next token for the model to read, or null when the phrase has ended. Overwrites `logits`. */
  next(logits: Float32Array): number | null {
    const { starters } = this.#rules;
    if (starters && this.#tokens.length === 0) keepOnly(logits, starters);
    const { token, piece, logProbability } = this.#choose(logits);
    if (endsSentence(this.#text, piece) || this.#tokenizer.controlTokens.has(token)) {
      this.#complete = true;
      return null;
    }
    if (this.#tokens.length === this.#rules.maxTokens || repeatsItself([...this.#tokens, token])) return null;
    this.#tokens.push(token);
    this.#logProbabilities.push(logProbability);
    this.#text = this.#tokenizer.decode(this.#tokens);
    return token;
  }

  get phrase(): Phrase {
    if (this.#tokens.length === 0) return { text: '', confidence: 0, complete: this.#complete };
    const mean = this.#logProbabilities.reduce((sum, value) => sum + value) / this.#tokens.length;
    const text = (this.#rules.opening + this.#text).replace(/[\s\p{Cc}]+/gu, ' ').trim();
    return { text, confidence: Math.min(1, Math.exp(mean)), complete: this.#complete };
  }

  /** The probability is the model's own, before any refusal, so a phrase that had to be steered is less sure. */
  #choose(logits: Float32Array): { token: number; piece: string; logProbability: number } {
    let token = indexOfLargest(logits);
    const normalizer = logSumExp(logits, logits[token] as number);
    let piece = this.#tokenizer.decode([token]);
    for (let refusals = 0; refusals < MAX_REFUSALS && !this.#allows(token, piece); refusals++) {
      logits[token] = Number.NEGATIVE_INFINITY;
      token = indexOfLargest(logits);
      piece = this.#tokenizer.decode([token]);
    }
    return { token, piece, logProbability: (logits[token] as number) - normalizer };
  }

  #allows(token: number, piece: string): boolean {
    // This keeps the phrase from being empty, and an opening's last word from growing.
    if (this.#tokens.length === 0 && !/^ \S/.test(piece)) return false;
    const startsWord = piece.startsWith(' ') || !/\p{L}$/u.test(this.#text);
    return !(startsWord && this.#rules.barred.has(token)) || endsSentence(this.#text, piece);
  }
}

/** It takes the next piece to tell: `os.path`, `1.5` and Ruby's `empty? returns` all go on. */
function endsSentence(text: string, next: string): boolean {
  if (/[\r\n]/.test(next)) return true;
  if (/[!?]$/.test(text)) return /^ \p{Lu}/u.test(next);
  return next.startsWith(' ') && FULL_STOP.test(text) && !ABBREVIATION.test(text);
}

/** True when the last few tokens have now come three times, or any longer run twice in a row. */
function repeatsItself(tokens: number[]): boolean {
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

function indexOfLargest(values: Float32Array): number {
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
