import type { LanguageModel } from '../model/index.ts';
import { asProse, bareName, CODE_LENGTH, stemsOf } from '../text/index.ts';
import { Bm25 } from './bm25.ts';
import { cosine, type Vectors } from './vectors.ts';

const RECALLED = 5;
const EMBED_BATCH = 256;

/**
 * How much each likeness counts. The first four were the best of 14 settings on 1,792 functions of eight validation
 * projects, by the BLEU of the top entry's summary: 34.4, against 32.0 for BM25 alone and 22.5 for vectors alone.
 */
const WEIGHTS = { code: 1, name: 0.5, meaning: 1, file: 0.3, kind: 0.2, own: 0.5 };

/** What recall compares of a symbol. Benchmark rows may lack all but the language and the code. */
export interface Subject {
  language: string;
  path: string | null;
  /** Qualified. */
  name: string | null;
  kind: string | null;
  code: string;
}

export interface Remembered extends Subject {
  summary: string;
  /** Given when it comes from another repository. */
  repository?: string;
}

export interface Query<Entry> {
  subject: Subject;
  /** True for the entries to leave out: the subject itself, above all. */
  isSelf(entry: Entry): boolean;
}

/** Finds the comments most like the one a symbol should have: by BM25 from code to code, and by meaning. */
export class Recall<Entry extends Remembered> {
  readonly #code: Bm25;
  readonly #names: Bm25;

  constructor(
    private readonly entries: Entry[],
    private readonly vectors: Vectors,
    private readonly model: Pick<LanguageModel, 'embed'>,
  ) {
    this.#code = new Bm25(entries.map(codeTerms));
    this.#names = new Bm25(entries.map(nameTerms));
  }

  /** For each query, its references, best first. */
  async find(queries: Query<Entry>[]): Promise<Entry[][]> {
    if (this.entries.length === 0) return queries.map(() => []);
    const found: Entry[][] = [];
    for (let start = 0; start < queries.length; start += EMBED_BATCH) {
      const batch = queries.slice(start, start + EMBED_BATCH);
      const vectors = await this.model.embed({ role: 'code', texts: batch.map(({ subject }) => asProse(subject)) });
      found.push(...batch.map((query, index) => this.#rank(query, vectors[index] as Float32Array)));
    }
    return found;
  }

  #rank({ subject, isSelf }: Query<Entry>, vector: Float32Array): Entry[] {
    const usable = this.entries.map((entry) => !isSelf(entry) && !isNested(entry, subject));
    const kindred = this.entries.map((entry, index) => !!usable[index] && entry.language === subject.language);
    // Another language's comments teach the project's words, but mislead as to form: they are a last resort.
    const others = kindred.includes(true) ? kindred : usable;
    const code = relative(this.#code.scores(codeTerms(subject)), others);
    const name = relative(this.#names.scores(nameTerms(subject)), others);
    const best: { entry: Entry; score: number }[] = [];
    this.entries.forEach((entry, index) => {
      if (!others[index]) return;
      const isOwn = entry.repository === undefined;
      const score =
        WEIGHTS.code * (code[index] as number) +
        WEIGHTS.name * (name[index] as number) +
        WEIGHTS.meaning * cosine(vector, this.vectors.get(entry.summary) as Int8Array) +
        WEIGHTS.file * Number(isOwn && entry.path === subject.path) +
        WEIGHTS.own * Number(isOwn) +
        WEIGHTS.kind * Number(entry.kind === subject.kind);
      if (best.length === RECALLED && score <= (best.at(-1)?.score ?? 0)) return;
      best.push({ entry, score });
      best.sort((a, b) => b.score - a.score).splice(RECALLED);
    });
    return best.map(({ entry }) => entry).sort((a, b) => Number(!!a.repository) - Number(!!b.repository));
  }
}

/** Shown its class's comment, the model gives a member the same one, and the other way round. */
function isNested(entry: Remembered, subject: Subject): boolean {
  const holds = (outer: Subject, inner: Subject) => !!inner.name?.startsWith(`${outer.name}.`);
  return entry.path === subject.path && (holds(entry, subject) || holds(subject, entry));
}

/** Scores as shares of the best one that may be recalled. */
function relative(scores: Float32Array, allowed: boolean[]): Float32Array {
  const top = scores.reduce((most, score, index) => (allowed[index] ? Math.max(most, score) : most), 0);
  return top === 0 ? scores : scores.map((score) => score / top);
}

function codeTerms({ code }: Subject): string[] {
  return stemsOf(code.slice(0, CODE_LENGTH));
}

function nameTerms({ name }: Subject): string[] {
  return stemsOf(bareName(name));
}
