import { SettingsError } from '../../config/index.ts';
import { summaryText, type ThreadPlace } from '../../github/index.ts';
import { narrowed, type SummaryReport, summarize, type Target, type Workspace } from '../../review/index.ts';
import type { Result } from '../job.ts';
import { brokenSettings, nothingNamed, withHelp } from './answers.ts';
import { changeAt, checkOut } from './checkout.ts';
import { namesPath, namesSymbol } from './naming.ts';
import type { Order } from './order.ts';

/** `/summarize`: in the conversation, one comment that is kept up to date; on the diff, a reply. */
export async function summarizeOnRequest({ visit, pull, argument, thread, answer }: Order): Promise<Result> {
  const state = await pull.state();
  const checkout = await checkOut(visit, pull, state);
  if (!checkout) return { outcome: 'unsafe-name' };
  const workspace = await visit.workspace(checkout.repository, checkout.trunk);
  if (workspace instanceof SettingsError) return answer(brokenSettings(workspace));

  const place = argument ? null : thread;
  const head = place ? await checkout.repository.resolve(place.commit) : state.head;
  if (head === null) return answer('A force-push removed the commit of this thread. Ask on a line of the new diff.');
  const target = await changeAt(checkout, head);
  const report = await (place ? ofPlace(workspace, target, place) : ofArgument(workspace, target, argument));
  if (!report && place) return answer(withHelp('This line is in no function, type or statement that docwren reads.'));
  if (!report) return answer(nothingNamed('changed file or symbol', argument));

  const revisions = { repositoryUrl: visit.access.repository.url, mergeBase: target.base.commit, head };
  const text = summaryText(report, revisions, argument || place?.path);
  if (thread) return answer(text);
  await visit.records.posting(pull.number, () => pull.conversation.keep('summary', text));
  return { outcome: 'posted' };
}

/** Null when the argument names nothing that changed. */
async function ofArgument(workspace: Workspace, target: Target, argument: string): Promise<SummaryReport | null> {
  if (!argument) return summarize(workspace, target);
  const isNamed = (path: string | null) => path !== null && namesPath(argument, path);
  const report = await summarize(workspace, target, (path, name) => isNamed(path) || namesSymbol(argument, name));
  const isKnown = report.symbols.length > 0 || target.files.some(({ path, oldPath }) => [path, oldPath].some(isNamed));
  return isKnown ? within(report, isNamed) : null;
}

/** The innermost symbol on the thread's line, whether or not it changed. Null when there is none. */
async function ofPlace(workspace: Workspace, target: Target, place: ThreadPlace): Promise<SummaryReport | null> {
  const { path, line, isOnOldSide } = place;
  if (line === null) return ofArgument(workspace, target, path);
  const file = target.files.find((file) => (file.path ?? file.oldPath) === path);
  const sidePath = isOnOldSide ? file?.oldPath : file?.path;
  const text = sidePath ? await (isOnOldSide ? target.base : target.head).read(sidePath) : null;
  const parsed = sidePath && text !== null ? await workspace.parser.parse(sidePath, text) : null;
  const [symbol] = (parsed && 'symbols' in parsed ? parsed.symbols : [])
    .filter(({ range }) => range.startLine <= line && line <= range.endLine)
    .sort((a, b) => b.range.startLine - a.range.startLine);
  if (!symbol) return null;

  const isMeant = (at: string, _: string, key: string) => at === sidePath && key === symbol.key;
  for (const view of [target, { ...narrowed(target, [path]), isChange: false }]) {
    const report = await summarize(workspace, view, isMeant);
    if (report.symbols.length > 0) return within(report, () => false);
  }
  return null;
}

function within(report: SummaryReport, isNamed: (path: string) => boolean): SummaryReport {
  const { schema, skipped } = report;
  return {
    ...report,
    schema: schema.filter(({ path }) => isNamed(path)),
    skipped: skipped.filter(({ path }) => isNamed(path)),
  };
}
