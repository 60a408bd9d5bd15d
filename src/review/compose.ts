import { settingsFor } from '../config/index.ts';
import type { Parameter } from '../languages/index.ts';
import type { Conventions } from '../memory/conventions/index.ts';
import { Glossary, type Memory, type Workspace } from '../memory/index.ts';
import type { Candidate, Field } from './candidate.ts';
import { writeSentences } from './sentences.ts';
import { foreignNames, isTiedTo, Vocabulary } from './verify/name-guard.ts';
import { isPlainFunction, repeatsDeclaration, repeatsName } from './verify/plain.ts';
import { Sections } from './write/fields.ts';
import { recall } from './write/recall.ts';

export interface Composing {
  memory: Memory;
  conventions: Conventions;
  /** Lifts every judgement of worth. */
  all: boolean;
}

/** Gives each candidate the words of a whole comment, in the project's voice, or the reason why it gets none. */
export async function compose(
  workspace: Workspace,
  { memory, conventions, all }: Composing,
  candidates: Candidate[],
): Promise<void> {
  const conventionOf = ({ change: { after } }: Candidate) => conventions.for(after.file.path, after.file.language.id);
  const glossary = new Glossary(memory.entries);
  await recall(memory, candidates);
  for (const candidate of candidates) {
    const { file, symbol } = candidate.change.after;
    candidate.minConfidence = all ? 0 : settingsFor(workspace.settings, file.path).minConfidence;
    const takesPlain = all || (isPlainFunction(symbol) && conventionOf(candidate).documentsAll(symbol));
    if (!takesPlain) candidate.refusesPlain = (text) => repeatsDeclaration(text, symbol);
  }

  const sections = new Map<Candidate, Sections>();
  await writeSentences(workspace, candidates, (candidate) => {
    const { summary, refusesPlain } = candidate;
    if (!summary?.isSure) candidate.skipped = { reason: 'unsure' };
    else if (refusesPlain?.(summary.text)) candidate.skipped = { reason: 'repeats-name' };
    if (candidate.skipped) return [];
    const { symbol } = candidate.change.after;
    const lookUp = (parameter: Parameter) => ownDescription(glossary, candidate, parameter)?.description ?? null;
    sections.set(candidate, new Sections(symbol, conventionOf(candidate).sectionsFor(symbol), lookUp));
    return sections.get(candidate)?.fields ?? [];
  });

  for (const candidate of candidates) {
    const { summary, change } = candidate;
    if (summary) summary.text = conventionOf(candidate).phrase(summary.text, change.after.symbol);
  }
  for (const [candidate, parts] of sections) {
    if (candidate.skipped) continue;
    const { formatFor, describe, documentsAll } = conventionOf(candidate);
    const takesPlain = all || documentsAll(candidate.change.after.symbol);
    const content = parts.fill(candidate.summary?.text ?? '', (field) => {
      const text = sureDescription(field);
      return text && (takesPlain || !repeatsName(text, [field.name, field.type, field.kind])) ? describe(text) : '';
    });
    candidate.comment = { content, format: formatFor(candidate.change.after.symbol) };
  }
}

/** The model's words for a field, if they passed the gate and say anything at all. */
export function sureDescription({ description }: Field): string | null {
  return description?.isSure && !repeatsName(description.text, []) ? description.text : null;
}

/** How the project itself describes such a parameter, where that fits this symbol. */
export function ownDescription(glossary: Glossary, candidate: Candidate, parameter: Parameter) {
  const vocabulary = new Vocabulary(candidate);
  return glossary
    .lookUp(candidate.subject.language, parameter, candidate.references)
    .find(
      ({ description, entry }) =>
        foreignNames(description, vocabulary, [entry]).length === 0 && !isTiedTo(entry, description, vocabulary),
    );
}
