import { settingsFor } from '../../config/index.ts';
import { Memory, type Workspace } from '../../memory/index.ts';
import { assign, type Present, vocabularyOf } from '../assignments.ts';
import type { SymbolChange } from '../change/symbol-changes.ts';
import type { Target } from '../change/target.ts';
import { DEFAULT_MIN_CONFIDENCE } from '../compose.ts';
import { isSound } from '../describe.ts';
import { foreignNames } from '../grounding.ts';
import { writeDrafts } from '../write.ts';
import type { Finding } from './finding.ts';
import { documented } from './signature/doc.ts';
import type { SourceView } from './source-view.ts';

/** Describes a new parameter as the file's other comments do, when all that have one of its name and type agree. */
export function borrowWords(finding: Finding, lending: SourceView): void {
  const { gap, view, symbol } = finding;
  if (!gap || !symbol) return;
  const { name, type } = gap.parameter;
  const lenders = lending.file.parsed.symbols.flatMap((other) => {
    const isAlike = other.parameters.some((parameter) => parameter.name === name && parameter.type === type);
    const entry = isAlike
      ? documented(lending, other)?.comment.content.parameters.find((one) => one.name === name)
      : undefined;
    return entry?.description ? [{ symbol: other, description: entry.description, type: entry.type }] : [];
  });
  const [lender] = lenders;
  if (!lender || lenders.some(({ description }) => description !== lender.description)) return;
  const {
    description,
    symbol: { name: lenderName, code },
  } = lender;
  const source = {
    name: lenderName,
    summary: description,
    code,
    path: view.file.path,
    language: view.file.language.id,
    kind: lender.symbol.kind,
  };
  const isForeign = foreignNames(description, vocabularyOf({ file: view.file, symbol }), [source]).length > 0;
  // Its default is the lender's own.
  if (isForeign || /\bdefault/i.test(description)) return;
  finding.splices = gap.fill(description, lender.type);
  finding.lender = lender.symbol;
}

/** Has the model describe the new parameters that still lack words. Where it is unsure, the finding keeps no edit. */
export async function writeWords(
  workspace: Workspace,
  target: Target,
  findings: Finding[],
  changes: SymbolChange[],
  all: boolean,
): Promise<void> {
  const jobs = findings.flatMap((finding) => {
    const change =
      finding.gap &&
      finding.splices.length === 0 &&
      changes.find((one): one is Present => one.after?.symbol === finding.symbol);
    return change && finding.gap ? [{ finding, gap: finding.gap, change }] : [];
  });
  if (jobs.length === 0) return;
  const focus = jobs.map(({ change }) => change.after);
  const memory = await Memory.asOf(workspace, target.base.commit, focus);
  const assigned = await assign(
    memory,
    jobs.map(({ change }) => change),
  );
  const assignments = assigned.map((assignment, at) => {
    const { name = null, type = null } = jobs[at]?.gap.parameter ?? {};
    return { ...assignment, task: { ...assignment.task, fields: [{ kind: 'parameter' as const, name, type }] } };
  });
  const { model, decoding } = workspace.settings;
  const drafts = await writeDrafts({ ...workspace, model, decoding }, assignments);
  jobs.forEach(({ finding, gap }, at) => {
    const [draft, assignment] = [drafts[at], assignments[at]];
    const [phrase, field] = [draft?.fields[0], assignment?.task.fields[0]];
    if (!draft || !assignment || !phrase || !field) return;
    const minConfidence =
      settingsFor(workspace.settings, finding.view.file.path).minConfidence ?? DEFAULT_MIN_CONFIDENCE;
    if (!isSound(phrase, field, { draft, vocabulary: assignment.vocabulary, minConfidence, all })) return;
    finding.splices = gap.fill(phrase.text);
    finding.confidence = phrase.confidence;
  });
}
