import type { Tokenizer } from '../inference/tokenizer.ts';
import type { Field, Reference, WriteTask } from '../protocol.ts';
import type { Dialogue, Turn } from './batch.ts';
import { examplesFor } from './examples.ts';
import { barredTokens } from './foreign-words.ts';
import { oneLine } from './phrase.ts';

export interface Prompt {
  /** The summary's turn, then one for each field. */
  dialogue: Dialogue;
  usedReferences: number[];
  /**
   * For the discriminator, whose each token is, from the first reference's to the last but one of the summary's cue:
   * a reference's rank in `usedReferences`, or MAX_REFERENCES for the symbol.
   */
  segments: number[];
  /** Where in the summary's cue the references' summaries are, each with its line break. Training learns from them. */
  recalled: number[];
}

/** Raise it when any task's tokens change: an adapter fits only the prompt that it was trained on. */
export const PROMPT_VERSION = 1;

export const MAX_REFERENCES = 3;
const MIN_DEMONSTRATIONS = 2;

/** In tokens. */
const LIMITS = {
  file: 12,
  name: 24,
  code: 160,
  facts: 64,
  referenceCode: 24,
  exampleCode: 48,
  referenceSummary: 48,
  summary: 56,
  throwSite: 56,
  field: 24,
};

/** Text beyond this is not looked at, so that a huge symbol costs no more than a large one. */
const MAX_CHARACTERS = 8000;

const NOUN_STARTERS = ['The', 'A', 'An', 'Whether'];

/** Left to start as it likes, the model often gives a type in place of a description. */
const FIELD_FORMS: Record<Field['kind'], { label: string; starters: string[] }> = {
  parameter: { label: 'Parameter', starters: NOUN_STARTERS },
  typeParameter: { label: 'Type parameter', starters: ['The'] },
  returns: { label: 'Returns', starters: [...NOUN_STARTERS, 'True'] },
  yields: { label: 'Yields', starters: ['The', 'A', 'An', 'Each'] },
  throws: { label: 'Raises', starters: ['If'] },
};

/** On one line, so that nothing from a repository can start a line of the prompt. */
export const squeeze = (text: string) => oneLine(text.slice(0, MAX_CHARACTERS));

/** All that the model is told of the symbol itself. */
export function ownText({ path, name, code, facts }: WriteTask): string {
  return [path, name, code, facts.join('; ')].map((text) => squeeze(text ?? '')).join(' ');
}

export function buildPrompt(task: WriteTask, tokenizer: Tokenizer): Prompt {
  const fixed = (text: string) => tokenizer.encode(text, text.length);
  const quoted = (text: string | null, limit: number) => (text ? tokenizer.encode(` ${squeeze(text)}`, limit) : []);
  const line = (label: string, text: string | null, limit: number) =>
    text ? [...fixed(`${label}:`), ...quoted(text, limit), ...fixed('\n')] : [];
  const answerLabel = task.register === 'question' ? 'Question' : 'Summary';
  const describe = ({ path, name, code }: Omit<Reference, 'summary'>, codeLimit: number) => [
    ...line('File', path?.split('/').at(-1) ?? null, LIMITS.file),
    ...line('Name', name, LIMITS.name),
    ...line('Code', code, codeLimit),
  ];
  const demonstrate = (reference: Reference, codeLimit: number) => [
    ...describe(reference, codeLimit),
    ...line(answerLabel, reference.summary, LIMITS.referenceSummary),
    ...fixed('\n'),
  ];

  const usedReferences = [...task.references.keys()]
    .filter((index) => task.references[index]?.summary.trim())
    .slice(0, MAX_REFERENCES);
  const references = usedReferences.map((index) => {
    const reference = task.references[index] as Reference;
    return { ...reference, code: squeeze(reference.code), summary: squeeze(reference.summary) };
  });
  const examples = examplesFor(task).slice(0, Math.max(0, MIN_DEMONSTRATIONS - references.length));
  const facts = task.facts.join('; ');
  const barred = barredTokens(ownText(task), references, tokenizer);

  // The best reference goes last, where the model heeds it most.
  const spans = references
    .map((reference, segment) => ({ segment, tokens: demonstrate(reference, LIMITS.referenceCode) }))
    .reverse();
  spans.push({
    segment: MAX_REFERENCES,
    tokens: [
      ...describe(task, LIMITS.code),
      ...line('Facts', facts, LIMITS.facts),
      ...fixed(`${answerLabel}:`),
      ...quoted(task.opening, LIMITS.name),
    ],
  });
  const segments = spans.flatMap(({ segment, tokens }) => tokens.map(() => segment)).slice(0, -1);

  const cue = examples.flatMap((example) => demonstrate(example, LIMITS.exampleCode));
  const recalled: number[] = [];
  for (const { segment, tokens } of spans) {
    const lineBreak = cue.push(...tokens) - 2;
    const { length } = quoted(references[segment]?.summary ?? null, LIMITS.referenceSummary);
    const isWhole = length > 0 && length < LIMITS.referenceSummary;
    for (let at = lineBreak - length; isWhole && at <= lineBreak; at++) recalled.push(at);
  }

  const summary: Turn = {
    cue,
    opening: squeeze(task.opening ?? ''),
    maxTokens: LIMITS.summary,
    barred,
  };
  const fields = task.fields.map(({ kind, name, type }): Turn => {
    const subject = kind === 'throws' ? (name ?? type) : name;
    const site = kind === 'throws' && subject ? findThrowSite(task.code, subject) : null;
    return {
      cue: [
        ...fixed('\n'),
        ...line('Code', site, LIMITS.throwSite),
        ...fixed(FIELD_FORMS[kind].label),
        ...quoted(subject, LIMITS.name),
        ...fixed(':'),
      ],
      opening: '',
      maxTokens: LIMITS.field,
      barred,
      starters: FIELD_FORMS[kind].starters.flatMap((word) => fixed(` ${word}`)),
    };
  });
  return { dialogue: [summary, ...fields], usedReferences, segments, recalled };
}

/** The statement that throws, with the line before it, which usually holds the condition. */
function findThrowSite(code: string, error: string): string | null {
  const lines = code.split('\n');
  const index = lines.findIndex((line) => line.includes(error) && /\b(raise|throw|revert|require)\b/.test(line));
  if (index < 0) return null;
  const isOpen = lines[index]?.trimEnd().endsWith('(');
  return lines.slice(Math.max(0, index - 1), index + (isOpen ? 2 : 1)).join(' ');
}
