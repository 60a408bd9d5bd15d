import { code, fenced } from '../../src/github/markdown.ts';
import { digestOf } from '../../src/languages/identity.ts';
import { groupBy } from '../../src/review/index.ts';
import { shuffled } from '../../training/corpus/shuffle.ts';
import { legendOf } from '../replay/sheet.ts';
import { type Sentences, SUMMARY, type Trial } from './trial.ts';

export const LABELS = {
  take: 'True, and a maintainer would commit it as it stands or with a trivial touch. A plain sentence counts for a plain function.',
  vague:
    'Not false, but it only restates the name where there is more to know, or is padded, garbled or beside the point.',
  false: 'The code contradicts it, or it invents something.',
} as const;

export type Label = keyof typeof LABELS;

/** The writer's name for the comments that were cut. */
export const AUTHORS = 'the authors';

/** What one writer made of one symbol. The sheet's key is a list of these. */
export interface Entry extends Pick<Trial, 'repo' | 'commit' | 'path' | 'symbol' | 'language' | 'fate' | 'confidence'> {
  /** A round's name, or `AUTHORS`. */
  writer: string;
  sentences: { id: string; part: string; text: string }[];
}

/** A sheet that tells neither who wrote a sentence nor how surely, and its key. `rounds` are by name. */
export function sheetOf(rounds: Map<string, Trial[]>): { sheet: string; key: Entry[] } {
  const everyTrial = [...rounds].flatMap(([writer, trials]) => trials.map((trial) => ({ ...trial, writer })));
  const key: Entry[] = [];
  const items: string[] = [];
  for (const [, trials] of shuffled([...groupBy(everyTrial, placeOf)], ([place]) => place)) {
    const entries = trials.map((trial) => entryOf(trial, trial.ours));
    const tried = trials.find(({ fate }) => fate !== 'untried');
    if (tried) {
      // The authors' descriptions stand beside ours, or a reader would know that every description is ours.
      const isShown = (part: string) => part === SUMMARY || trials.some(({ ours }) => part in ours);
      const shown = Object.fromEntries(Object.entries(tried.author).filter(([part]) => isShown(part)));
      entries.push(entryOf({ ...tried, writer: AUTHORS, fate: 'suggested', confidence: undefined }, shown));
      items.push(itemOf(tried, entries));
    }
    key.push(...entries);
  }
  const sheet = [
    '# Sentences to label',
    "Each symbol is followed by sentences for its doc comment, from various writers. Judge each one alone against the code, as that project's maintainer would.",
    legendOf(LABELS),
    'Write `labels.yaml` beside this file, with one line for each sentence: `ID: LABEL # why`. Open no other file here.',
    ...items,
  ];
  return { sheet: `${sheet.join('\n\n')}\n`, key };
}

const placeOf = ({ commit, path, symbol, doc }: Trial) => `${commit} ${path} ${symbol} ${doc[0]}`;

/** An id rests on the words and not on their writer, so the same words are labelled once, in this round or a later one. */
function entryOf(trial: Trial & { writer: string }, said: Sentences): Entry {
  const { writer, repo, commit, path, symbol, language, fate, confidence } = trial;
  const sentences = Object.entries(said).map(([part, text]) => {
    return { id: digestOf([placeOf(trial), part, text]).slice(0, 8), part, text };
  });
  return { writer, repo, commit, path, symbol, language, fate, confidence, sentences };
}

function itemOf({ repo, path, symbol, language, code: source }: Trial, entries: Entry[]): string {
  const distinct = new Map(entries.flatMap(({ sentences }) => sentences).map((sentence) => [sentence.id, sentence]));
  const rankOf = ({ id, part }: Entry['sentences'][number]) => `${part === SUMMARY ? 0 : 1} ${part} ${id}`;
  const lines = [...distinct.values()]
    .sort((a, b) => (rankOf(a) < rankOf(b) ? -1 : 1))
    .map(({ id, part, text }) => `- ${id} (${part}): ${text.replace(/\s+/g, ' ')}`);
  return [
    `## ${code(symbol)} in ${repo}, ${code(path)}`,
    fenced(language, source.trimEnd().split(/\r?\n/)),
    lines.join('\n'),
  ].join('\n\n');
}
