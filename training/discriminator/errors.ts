// Errors made on purpose. They are labelled like any other sentence, since a neighbour's comment may be true here too.
import type { Remembered } from '../../src/memory/index.ts';
import type { Lender } from '../../src/review/verify/name-guard.ts';
import { wordsOf } from '../../src/text/index.ts';
import type { Origin, Sample } from './store.ts';

const OPPOSITES = new Map(
  (
    'true/false before/after first/last add/remove adds/removes minimum/maximum opens/closes enables/disables ' +
    'reads/writes starts/stops with/without from/to input/output source/destination sender/recipient ' +
    'encodes/decodes creates/deletes sends/receives gets/sets request/response client/server all/some and/or ' +
    'if/unless new/existing valid/invalid current/previous succeeds/fails increases/decreases'
  )
    .split(' ')
    .map((pair) => pair.split('/') as [string, string])
    .flatMap(([a, b]): [string, string][] => [
      [a, b],
      [b, a],
    ]),
);

/** `text` with its first word that has an opposite turned into that. */
function flipped(text: string): string | undefined {
  const found = [...text.matchAll(/\p{L}+/gu)].find(([word]) => OPPOSITES.has(word.toLowerCase()));
  if (!found) return undefined;
  const [word] = found;
  const opposite = OPPOSITES.get(word.toLowerCase()) as string;
  const cased = /^\p{Lu}/u.test(word) ? opposite.replace(/^./, (first) => first.toUpperCase()) : opposite;
  return text.slice(0, found.index) + cased + text.slice(found.index + word.length);
}

/** `text` with a parameter that only a neighbour has. */
function invented(text: string, code: string, neighbours: (Remembered & Lender)[]): string | undefined {
  const names = neighbours.flatMap(({ parameters = [] }) => parameters.map(({ name }) => name));
  const name = names.find((name) => name.length > 3 && !code.includes(name));
  return name && `${text.replace(/\.$/, '')} for the given ${wordsOf(name).join(' ')}.`;
}

/** The texts to be scored beside the model's own, `written`: the author's, and one error, of each kind in turn. */
export function givenTexts({ author, draft, rank }: Sample, written: string): { origin: Origin; text: string }[] {
  const errors: { origin: Origin; text?: string }[] = [
    { origin: 'neighbour', text: draft.references[0]?.summary },
    { origin: 'flipped', text: flipped(written) },
    { origin: 'invented', text: invented(written, draft.subject.code, draft.references) },
  ];
  const error = [...errors.slice(rank % errors.length), ...errors].find(({ text }) => text);
  return [{ origin: 'author', text: author }, ...(error?.text ? [{ origin: error.origin, text: error.text }] : [])];
}
