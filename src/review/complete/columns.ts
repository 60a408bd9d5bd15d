// A dbt model's columns. One that is passed through takes its upstream description, and a computed one is written.
import { settingsFor } from '../../config/index.ts';
import { CommitTree } from '../../git/index.ts';
import type { ColumnOrigin, Sidecar, TracedColumn } from '../../languages/index.ts';
import type { Entry, Workspace } from '../../memory/index.ts';
import { type Candidate, type Draft, draftOf } from '../candidate.ts';
import type { Present } from '../change/symbol-changes.ts';
import type { Target } from '../change/target.ts';
import type { Composing } from '../compose.ts';
import { counted } from '../counted.ts';
import type { Selection } from '../select/reasons.ts';
import { isOld } from '../select/reasons.ts';
import { writeSentences } from '../sentences.ts';

/** In a change, the most columns of one model that are written, which bounds the time. */
const MAX_COMPUTED = 16;

export type LackingColumn = TracedColumn & { origin: ColumnOrigin };

/** The columns that should have a description and have none. Of an old model, only those that the change brings. */
export async function lackingColumns(change: Present, target: Target, selection: Selection): Promise<LackingColumn[]> {
  const { file, symbol } = change.after;
  const { sidecar } = file.language;
  if (!sidecar || symbol.kind !== 'model') return [];
  const described = (await sidecar.columns(file.path, target.head)).filter(({ hasDescription }) => hasDescription);
  const isNarrow = change.before && !selection.all && isOld(change, selection.settings);
  const old = isNarrow ? await sidecar.trace(change.before?.file.path ?? '', target.base) : [];
  const settled = new Set([...described, ...old].map(({ name }) => name.toLowerCase().replace(/["`]/g, '')));
  const lacking = (await sidecar.trace(file.path, target.head)).filter(
    (column): column is LackingColumn => column.origin !== null && !settled.has(column.name.toLowerCase()),
  );
  if (lacking.length === 0 || selection.all) return lacking;
  if (described.length === 0 && !(await isCustomary(sidecar, file.path, target, lacking))) return [];
  const unwritten = new Set(lacking.filter(({ origin }) => origin.kind === 'computed').slice(MAX_COMPUTED));
  return lacking.filter((column) => !target.isChange || !unwritten.has(column));
}

/** Where the neighbours show no convention, or a person has named the path, descriptions upstream are reason enough. */
async function isCustomary(sidecar: Sidecar, path: string, target: Target, lacking: LackingColumn[]) {
  const isUsual = await sidecar.describesColumns(path, target.head);
  const hasUpstream = lacking.some(({ origin }) => origin.kind === 'described');
  return isUsual || (hasUpstream && (isUsual === null || !target.isChange));
}

/** Gives each candidate the descriptions of those of its columns that have an upstream one, or a sure sentence. */
export async function describeColumns(
  workspace: Workspace,
  target: Target,
  { conventions, all }: Composing,
  candidates: Candidate[],
): Promise<void> {
  // A computed column has one sentence, however many models pass it on.
  const drafts = new Map<string, Draft<Entry>>();
  for (const { origin } of candidates.flatMap(({ columns = [] }) => columns)) {
    if (origin.kind !== 'computed') continue;
    const subject = { language: 'sql', path: origin.path, name: origin.symbol, kind: 'column', code: origin.text };
    const minConfidence = all ? 0 : settingsFor(workspace.settings, origin.path).minConfidence;
    drafts.set(origin.symbol + origin.text, { ...draftOf<Entry>(subject), minConfidence });
  }
  await writeSentences(workspace, [...drafts.values()]);

  const commit = target.head instanceof CommitTree ? target.head.commit : target.base.commit;
  for (const candidate of candidates) {
    const { describe } = conventions.for(candidate.change.after.file.path, 'sql');
    const found = (candidate.columns ?? []).flatMap(({ origin, ...column }) => {
      if (origin.kind === 'described')
        return { ...column, origin, description: origin.text, isCopied: true, confidence: 1 };
      const { text = '', confidence = 0, isSure } = drafts.get(origin.symbol + origin.text)?.summary ?? {};
      return isSure ? { ...column, origin, description: describe(text), isCopied: false, confidence } : [];
    });
    if (found.length === 0) continue;
    const written = found.filter(({ isCopied }) => !isCopied).map(({ name }) => `\`${name}\``);
    const lent = found.find(({ isCopied }) => isCopied)?.origin;
    const sources = [
      ...(lent ? [`${found.length - written.length} as described upstream`] : []),
      ...(written.length > 0 ? [`${written.join(', ')} in a language model's words`] : []),
    ];
    candidate.added = {
      columns: found,
      detail: `Describes ${counted(found.length, 'column')}: ${sources.join(', and ')}.`,
      confidence: Math.min(...found.map(({ confidence }) => confidence)),
      reference: lent ? { path: lent.path, symbol: lent.symbol, commit, line: lent.line } : null,
    };
  }
}
