import type { CommentFormat, DocContent } from '../comments/index.ts';
import { settingsFor } from '../config/index.ts';
import type { Parameter } from '../languages/index.ts';
import type { Conventions } from '../memory/conventions/index.ts';
import { bareName, type Entry, Glossary, type Memory, type Workspace } from '../memory/index.ts';
import { assign, type Present } from './assignments.ts';
import { Details, isSound } from './describe.ts';
import { contentWords, foreignNames, isCopied, isTiedTo, repeatsDeclaration, TOKEN } from './grounding.ts';
import { withoutNullClaims } from './null-claims.ts';
import { refute } from './refute.ts';
import type { SkipReason } from './report.ts';
import { withTwin } from './twins.ts';
import { type Assignment, type Draft, writeDrafts } from './write.ts';

/** Just below it, a third of the summaries that were read were false (docs/model.md). */
export const DEFAULT_MIN_CONFIDENCE = 0.8;

/** A comment's words, not yet laid out or placed. */
export interface Composed {
  change: Present;
  content: DocContent;
  format: CommentFormat;
  confidence: number;
  reference: Entry | null;
}

export interface Declined {
  change: Present;
  reason: SkipReason;
  detail?: string;
  /** What only a judgement of worth kept back. */
  withheld?: { summary: string; confidence: number };
}

/** Recalls, writes and judges a comment for each symbol. */
export async function compose(
  workspace: Workspace,
  { memory, conventions, all }: { memory: Memory; conventions: Conventions; all: boolean },
  changes: Present[],
): Promise<(Composed | Declined)[]> {
  const glossary = new Glossary(memory.entries);
  const jobs = (await assign(memory, changes)).map((assignment, index) => {
    const change = changes[index] as Present;
    const { file, symbol } = change.after;
    const habit = conventions.for(file.path, file.language.id);
    const details = new Details(symbol, habit.sectionsFor(symbol), (parameter) =>
      ownDescription(glossary, assignment, parameter),
    );
    const minConfidence = settingsFor(workspace.settings, file.path).minConfidence ?? DEFAULT_MIN_CONFIDENCE;
    const fieldsFrom = all ? 0 : minConfidence;
    const task = { ...assignment.task, opening: habit.opening(symbol), fields: details.fields, fieldsFrom };
    return { ...assignment, task, change, habit, details, minConfidence };
  });
  const { model, decoding } = workspace.settings;
  const drafts = await writeDrafts({ ...workspace, model, decoding }, jobs);

  return jobs.map((job, index) => {
    const { change, habit, details, vocabulary, minConfidence } = job;
    const { symbol } = change.after;
    const draft = withoutNullClaims(withTwin(drafts[index] as Draft<Entry>, job), job.task.fields, symbol);
    const fault = faultOf(draft);
    if (fault) return { change, ...fault };
    const summary = habit.phrase(draft.summary.text, symbol);
    const { confidence } = draft.summary;
    const weakness = all ? null : weaknessOf(draft, change, minConfidence);
    if (weakness) return { change, ...weakness, withheld: { summary, confidence } };
    const content = details.fill(summary, draft.fields, (phrase, field) =>
      isSound(phrase, field, { draft, vocabulary, minConfidence, all }) ? habit.describe(phrase.text) : '',
    );
    return { change, content, format: habit.format, confidence, reference: sourceOf(draft) };
  });
}

/** What keeps a draft from going out at all. */
export function faultOf({ summary, foreign }: Draft<Entry>): Omit<Declined, 'change'> | null {
  if (foreign.length > 0) return { reason: 'foreign-name', detail: `The text named ${foreign.join(', ')}.` };
  return summary.complete && /\p{L}/u.test(summary.text) ? null : { reason: 'no-text' };
}

function weaknessOf(
  { summary, references }: Draft<Entry>,
  { after }: Present,
  minConfidence: number,
): Omit<Declined, 'change'> | null {
  const { qualifiedName } = after.symbol;
  const detail = refute(summary.text, after.symbol);
  if (detail) return { reason: 'unsure', detail };
  if (repeatsDeclaration(summary.text, after.symbol)) return { reason: 'repeats-name' };
  // The model is surest when it copies, which is when it has read the code least.
  const isCopy =
    minConfidence > 0 && isCopied(summary.text, { name: qualifiedName, path: after.file.path }, references);
  return isCopy || summary.confidence < minConfidence ? { reason: 'unsure' } : null;
}

function ownDescription(
  glossary: Glossary,
  { task, references, vocabulary }: Assignment<Entry>,
  parameter: Parameter,
): string | null {
  const fitting = glossary
    .lookUp(task.language, parameter, references)
    .find(
      ({ description, entry }) =>
        foreignNames(description, vocabulary, [entry]).length === 0 && !isTiedTo(entry, description, vocabulary),
    );
  return fitting?.description ?? null;
}

/** Of the references that the model saw, the one whose words or name it used most; none, if it used none. */
function sourceOf({ summary, references }: Draft<Entry>): Entry | null {
  const used = contentWords(summary.text);
  const named = new Set(summary.text.match(TOKEN));
  const shared = (entry: Entry) =>
    [...contentWords(entry.summary)].filter((word) => used.has(word)).length + Number(named.has(bareName(entry.name)));
  return references.filter((entry) => shared(entry) > 0).toSorted((a, b) => shared(b) - shared(a))[0] ?? null;
}
