import { createHash } from 'node:crypto';
import type { Phrase, Runner, WriteTask, Writing } from '../../model-runner/protocol.ts';

const DIMENSIONS = 384;

/** Each means something to at least one language or doc style. A cited word is one that any comment may use. */
const ENDINGS = [
  'in the usual way',
  'when one < two & three > four',
  'for each @ mark, @item or @param tag',
  'after the */ and /* marks',
  'split at \\n, \\u or a lone \\ mark',
  'inside { and }, {{this}} or {@link this}',
  'between """ or \'\'\' marks',
  'up to the ?> or <? mark',
  'as <item>, </item> or &amp; would',
  'from [this] or [none](there) to #this and 1%',
  'with one ` mark, one * star and a $ sign',
  'as in the café, for 日本語 too',
  'and then goes on for long enough that the line has to be wrapped, - perhaps just before a dash, + a plus, ' +
    '* a star, # a hash, > a quote, @ a mark, 1. a number, or = a sign, and at least twice at any usual width',
  'ending with a backslash \\',
];

/** Writes at once, and often awkwardly, so that thousands of placements can be judged. */
export const testWriter: Runner = {
  embed: async ({ texts }) => texts.map(hashedVector),
  write: async ({ tasks }) =>
    tasks.map((task) => {
      const phrase = (start: string, seed: string): Phrase => {
        const ending = ENDINGS[hash(`${task.path} ${task.name} ${seed}`) % ENDINGS.length];
        return { text: `${start} ${ending}.`, confidence: 0.9, complete: true };
      };
      return {
        summary: phrase(task.opening ? `${task.opening.trim()} gathers the pieces` : 'Gathers the pieces', ''),
        fields: task.fields.map(({ kind, name }) => phrase('The piece taken', `${kind} ${name}`)),
        usedReferences: [],
      };
    }),
  close: async () => {},
};

/** Passes the chosen tasks on to `model`, and has nothing to say about the others. */
export function onlyFor(model: Runner, isChosen: (task: WriteTask) => boolean): Runner {
  const nothing: Phrase = { text: '', confidence: 0, complete: true };
  return {
    embed: (request) => model.embed(request),
    async write(request) {
      const tasks = request.tasks.filter(isChosen);
      const writings = tasks.length > 0 ? await model.write({ ...request, tasks }) : [];
      return request.tasks.map(
        (task): Writing =>
          writings[tasks.indexOf(task)] ?? {
            summary: nothing,
            fields: task.fields.map(() => nothing),
            usedReferences: [],
          },
      );
    },
    close: () => model.close(),
  };
}

function hashedVector(text: string): Float32Array {
  const vector = new Float32Array(DIMENSIONS);
  vector[hash(text) % DIMENSIONS] = 1;
  return vector;
}

function hash(text: string): number {
  return createHash('sha256').update(text).digest().readUInt32BE();
}
