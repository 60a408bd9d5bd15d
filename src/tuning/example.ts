import type { Tokenizer } from '../../model-runner/inference/tokenizer.ts';
import type { Reference, WriteTask } from '../../model-runner/protocol.ts';
import { REMEMBERED_TURNS, type Turn } from '../../model-runner/writing/batch.ts';
import { buildPrompt } from '../../model-runner/writing/prompt.ts';
import { BLEU_EDGES } from '../../model-runner/writing/verdict.ts';
import { bleu } from '../eval/bleu.ts';
import { bareName } from '../text/index.ts';
import { lot } from './lots.ts';
import type { CorpusRow } from './pairs/row.ts';

/** Raise it when an example's fields change, or the way in which rows and references are chosen. */
export const FORMAT_VERSION = 2;

/** One dialogue, token for token as the runner would feed it if the model wrote the row's own words. */
export interface Example {
  id: string;
  tokens: number[];
  /** How many of the tokens are the prompt. */
  prompt: number;
  /** The loss mask: the positions of the tokens that the model writes. */
  scored: number[];
  /** The positions of the references' own summaries, which are three more to learn from at almost no cost. */
  recalled: number[];
  /** The references' and the symbol's spans, as the discriminator is given them. They end before the prompt's last token. */
  segments: number[];
  /** Each reference's BLEU class, by rank. */
  classes: number[];
}

export function bleuClass(reference: string, summary: string): number {
  const score = bleu(reference, [summary]);
  return BLEU_EDGES.slice(1, -1).filter((edge) => score >= edge).length;
}

/** Null when the runner could not have written the row's summary. */
export function toExample(row: CorpusRow, references: Reference[], tokenizer: Tokenizer, seed: number): Example | null {
  const name = bareName(row.name);
  const opening = row.language === 'go' && name && row.summary.startsWith(`${name} `) ? name : null;
  const task: WriteTask = { ...row, references, opening };
  const { dialogue, usedReferences, segments, recalled } = buildPrompt(task, tokenizer);
  const [first, ...followUps] = dialogue;

  const answered = (turn: Turn, text: string) => {
    const answer = tokenizer.encode(` ${text}`, turn.maxTokens + 1);
    const canStart = turn.starters?.includes(answer[0] as number) ?? true;
    return text && canStart && answer.length <= turn.maxTokens ? [{ cue: turn.cue, answer }] : [];
  };
  const summary = answered(first, row.summary.slice(opening?.length).trim());
  if (summary.length === 0) return null;
  const fields = followUps.flatMap((turn, at) => answered(turn, asSentence(row.fields[at]?.description ?? '')));
  // The runner forgets none of this many.
  const kept = REMEMBERED_TURNS + 1;
  const start = Math.floor(lot(seed, 'fields', row.id) * Math.max(1, fields.length - kept + 1));

  const tokens: number[] = [];
  const scored: number[] = [];
  for (const { cue, answer } of [...summary, ...fields.slice(start, start + kept)]) {
    tokens.push(...cue);
    for (const token of answer) scored.push(tokens.push(token) - 1);
    // A line break ends the phrase, and is what every later cue starts with.
    scored.push(tokens.length);
  }
  tokens.push(...tokenizer.encode('\n', 1));
  const classes = usedReferences.map((index) => bleuClass(references[index]?.summary ?? '', row.summary));
  return { id: row.id, tokens, prompt: first.cue.length, scored, recalled, segments, classes };
}

/** The runner writes sentences, and the project's own capitals and stops are put back afterwards. */
function asSentence(description: string): string {
  return description.replace(/^\p{Ll}/u, (first) => first.toUpperCase()).replace(/(?<=[^.!?])$/, '.');
}
