import { SettingsError } from '../../config/index.ts';
import { summaryText, type ThreadPlace } from '../../github/index.ts';
import {
  type Facts,
  gatherFacts,
  narrowed,
  type SummaryReport,
  type Target,
  type Workspace,
  withProse,
} from '../../review/index.ts';
import type { Result } from '../job.ts';
import { brokenSettings, nothingNamed, withHelp } from './answers.ts';
import { changeAt, checkOut } from './checkout.ts';
import type { Order } from './order.ts';
import { factsNamed, revisionsOf, SummaryComment } from './summary-comment.ts';

/** How often a summary starts again because the head moved under it. The next push mends the last. */
const ATTEMPTS = 3;

/** `/summarize`: in the conversation, one comment that is kept up to date; on the diff, a reply. The facts go first. */
export async function summarizeOnRequest(order: Order, attempt = 1): Promise<Result> {
  const { visit, pull, argument, thread, answer } = order;
  const state = await pull.state();
  const checkout = await checkOut(visit, pull, state);
  if (!checkout) return { outcome: 'unsafe-name' };
  const workspace = await visit.workspace(checkout.repository, checkout.trunk);
  if (workspace instanceof SettingsError) return answer(brokenSettings(workspace));

  const place = argument ? null : thread;
  const head = place ? await checkout.repository.resolve(place.commit) : state.head;
  if (head === null) return answer('A force-push removed the commit of this thread. Ask on a line of the new diff.');
  const target = await changeAt(checkout, head);
  const facts = await (place ? factsAt(workspace, target, place) : factsNamed(workspace, target, argument));
  if (!facts && place) return answer(withHelp('This line is in no function, type or statement that docwren reads.'));
  if (!facts) return answer(nothingNamed('changed file or symbol', argument));

  if (thread) {
    const reply = (report: SummaryReport) =>
      answer(summaryText(report, revisionsOf(visit, target, head), argument || place?.path));
    await reply(facts.report);
    return reply(await withProse(workspace, facts));
  }
  const comment = new SummaryComment({ visit, pull, workspace, facts, head, argument });
  if (!(await comment.postFacts({ evenIfOutdated: attempt === ATTEMPTS })))
    return summarizeOnRequest(order, attempt + 1);
  return { outcome: 'posted', wantsProse: true };
}

/** The innermost symbol on the thread's line, whether or not it changed. Null when there is none. */
async function factsAt(workspace: Workspace, target: Target, place: ThreadPlace): Promise<Facts | null> {
  const { path, line, isOnOldSide } = place;
  if (line === null) return factsNamed(workspace, target, path);
  const file = target.files.find((file) => (file.path ?? file.oldPath) === path);
  const sidePath = isOnOldSide ? file?.oldPath : file?.path;
  const text = sidePath ? await (isOnOldSide ? target.base : target.head).read(sidePath) : null;
  const parsed = sidePath && text !== null ? await workspace.parser.parse(sidePath, text) : null;
  const [symbol] = (parsed && 'symbols' in parsed ? parsed.symbols : [])
    .filter(({ range }) => range.startLine <= line && line <= range.endLine)
    .sort((a, b) => b.range.startLine - a.range.startLine);
  if (!symbol) return null;

  const isMeant = (at: string, _?: string, key?: string) => at === sidePath && key === symbol.key;
  for (const view of [target, { ...narrowed(target, [path]), isChange: false }]) {
    const facts = await gatherFacts(workspace, view, isMeant);
    if (facts.report.symbols.length > 0) return facts;
  }
  return null;
}
