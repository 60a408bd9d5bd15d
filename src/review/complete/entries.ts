// Writes the entries that a comment lacks, below its author's summary.

import { completeComment, type DocContent, type DocEntry, readComment } from '../../comments/index.ts';
import { settingsFor } from '../../config/index.ts';
import { Glossary, type Workspace } from '../../memory/index.ts';
import { type Candidate, certain, type Field, referenceTo } from '../candidate.ts';
import { type Composing, ownDescription, sureDescription } from '../compose.ts';
import { replacing } from '../edit/edits.ts';
import { proven } from '../edit/prove.ts';
import { writeSentences } from '../sentences.ts';
import { type Documented, hasEntries } from '../stale/signature/doc.ts';
import { Sections } from '../write/fields.ts';
import { recall } from '../write/recall.ts';
import { docAt, sectionsIn } from './lacking.ts';

/** Gives each candidate the proven edit that adds what there are sure words for, or the reason why it gets none. */
export async function completeEntries(
  workspace: Workspace,
  { memory, conventions, all }: Composing,
  candidates: Candidate[],
): Promise<void> {
  if (candidates.length === 0) return;
  const glossary = new Glossary(memory.entries);
  await recall(memory, candidates);
  const drafts = candidates.flatMap((candidate) => {
    const { change, lacking } = candidate;
    const doc = docAt(change.after);
    if (!doc || !lacking) return [];
    candidate.summary = certain(doc.comment.content.summary);
    const minConfidence = all ? 0 : settingsFor(workspace.settings, change.after.file.path).minConfidence;
    const lent = new Map<string | null, ReturnType<typeof ownDescription>>();
    const asked = { ...doc.symbol, ...lacking, typeParameters: [] };
    const sections = new Sections(asked, new Set(sectionsIn(lacking)), (parameter) => {
      lent.set(parameter.name, ownDescription(glossary, candidate, parameter));
      return lent.get(parameter.name)?.description ?? null;
    });
    return { ...candidate, minConfidence, candidate, doc, sections, lent };
  });
  const unworded = drafts.filter(({ sections }) => sections.fields.length > 0);
  await writeSentences(workspace, unworded, ({ sections }) => sections.fields);

  for (const { candidate, doc, sections, lent, skipped } of drafts) {
    const { file, symbol } = candidate.change.after;
    const { format, describe } = conventions.for(file.path, file.language.id);
    const entries = sections.fill('', (field) => describe(sureDescription(field) ?? ''));
    const own = { ...format, style: (hasEntries(doc) && doc.comment.style) || format.style };
    const indent = doc.view.text.slice(doc.view.lineStart(doc.view.lineAt(doc.span.start)), doc.span.start);
    const order = symbol.parameters.map(({ name }) => name);
    const text = doc.view.text.slice(doc.span.start, doc.span.end);
    const lines = standsAlone(doc, indent) ? completeComment(text, indent, { entries, order }, own) : null;
    if (!lines || !symbol.doc) {
      const isUnsure = sections.fields.some((field) => !sureDescription(field));
      candidate.skipped = skipped ?? { reason: isUnsure ? 'unsure' : 'no-place' };
      continue;
    }
    const isPlain = ({ description, fields = [] }: DocEntry): boolean =>
      !!candidate.refusesPlain?.(description) && fields.every(isPlain);
    if (!all && [entries.parameters, entries.returns, entries.yields, entries.throws].flat().every(isPlain)) {
      candidate.skipped = { reason: 'repeats-name' };
      continue;
    }
    const edit = replacing(file.text, symbol.doc, lines);
    candidate.edit = (await proven(workspace.parser, file, [{ symbol, edit, lines }]))[0]?.edit;

    const added = addedTo(doc.comment.content, readComment(lines.join('\n').trimStart(), [own.style]).content);
    const lender = added.parameters.map((name) => lent.get(name)).find(Boolean)?.entry;
    const confidenceOf = ({ description }: Field) => (description?.isSure ? description.confidence : 1);
    candidate.added = {
      detail: `Describes ${new Intl.ListFormat('en').format(added.labels)}.`,
      confidence: Math.min(1, ...sections.fields.map(confidenceOf)),
      reference: lender ? referenceTo(lender) : null,
    };
  }
}

/** Whether it shares no line with code. */
function standsAlone({ view, span }: Documented, indent: string): boolean {
  return `${indent}${view.text.slice(span.end, view.lineStart(view.lineAt(span.end - 1) + 1))}`.trim() === '';
}

function addedTo(before: DocContent, after: DocContent): { parameters: (string | null)[]; labels: string[] } {
  const parameters = after.parameters
    .map(({ name }) => name)
    .filter((name) => !before.parameters.some((old) => old.name === name));
  const hasResult = after.returns.length + after.yields.length > before.returns.length + before.yields.length;
  const errors = after.throws.slice(before.throws.length).map(({ type }) => (type ? `\`${type}\`` : 'its errors'));
  return {
    parameters,
    labels: [...parameters.map((name) => `\`${name}\``), ...(hasResult ? ['the result'] : []), ...errors],
  };
}
