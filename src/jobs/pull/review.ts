import { channel } from 'node:diagnostics_channel';
import { SettingsError } from '../../config/index.ts';
import {
  alreadySaid,
  isForbidden,
  notReached,
  type OwnComment,
  type OwnReview,
  onlyMerges,
  PullRequest,
  type PullState,
  patchesText,
  placeSuggestions,
  postReview,
} from '../../github/index.ts';
import { type SuggestReport, suggest, type Target, type Workspace } from '../../review/index.ts';
import { NotItsTurn, withoutWriter } from '../allowance.ts';
import type { Outcome, Result, ReviewJob } from '../job.ts';
import type { Visit } from '../visit.ts';
import { brokenSettings, NO_REVIEW } from './answers.ts';
import { changeAt, checkOut, hasSameCode } from './checkout.ts';
import { hideOutdated } from './outdated.ts';
import { StaleNotice } from './stale-notice.ts';
import { summaryAmong } from './summary-comment.ts';
import { refreshSummary } from './summary-upkeep.ts';
import { overtaken, whileWanted } from './watch.ts';

/** Carries each review's whole report, with the skips that GitHub is never told, to a benchmark in this process. */
export const REPORT_CHANNEL = 'docwren:review:report';

interface ReviewRun {
  visit: Visit;
  pull: PullRequest;
  state: PullState;
  comments: OwnComment[];
  notice: StaleNotice;
  requestedBy: number | undefined;
}

/** Reviews a pull request's current head. It may run any number of times: GitHub holds the record of what was said. */
export async function review(visit: Visit, { number, requestedBy }: ReviewJob): Promise<Result> {
  const pull = new PullRequest(visit.access, number);
  const [state, comments] = [await pull.state(), await pull.conversation.own()];
  const notice = new StaleNotice(visit, pull, has(comments, 'stale'));
  const result = await reviewHead({ visit, pull, state, comments, notice, requestedBy });
  if (result.outcome !== 'superseded') await notice.remove();
  const excuse = NO_REVIEW[result.outcome];
  if (requestedBy && excuse) await visit.records.posting(number, () => pull.conversation.answer(requestedBy, excuse));
  return result;
}

async function reviewHead(run: ReviewRun): Promise<Result> {
  const { visit, pull, state, comments, requestedBy } = run;
  if (!state.isOpen) return { outcome: 'not-for-review' };
  let refusal: Outcome | null = !wantsReview(state, run) ? 'not-for-review' : has(comments, 'muted') ? 'muted' : null;
  // A summary follows each push, whether or not a review does.
  const summarized = summaryAmong(comments);
  if (refusal && !summarized) return { outcome: refusal };

  const checkout = await checkOut(visit, pull, state);
  if (!checkout) return { outcome: 'unsafe-name' };
  const { repository, base, trunk } = checkout;
  const { head } = state;
  const isMerge = !requestedBy && (await onlyMerges(repository, head, base, visit.access.repository.defaultBranch));
  if (isMerge) refusal ??= 'branch-merge';
  if (refusal && !summarized) return { outcome: refusal };

  const workspace = await visit.workspace(repository, trunk);
  if (workspace instanceof SettingsError) return refusal ? { outcome: refusal } : reportSettings(run, workspace);
  await visit.records.noteSettings(null, pull.number);
  const complaint = comments.find(({ marker }) => marker.kind === 'settings');
  if (complaint) await pull.conversation.hide(complaint, 'settings');

  const target = await changeAt(checkout, head);
  const wantsSummary = summarized !== undefined || workspace.settings.summarize === 'on-open';
  const wantsProse = wantsSummary && (await refreshSummary({ visit, pull, workspace, target, head }, summarized));
  const result = refusal ? { outcome: refusal } : await reviewChange(run, workspace, target);
  const isOver = result.outcome === 'superseded' || (!refusal && result.outcome === 'not-for-review');
  return wantsProse && !isOver ? { ...result, wantsProse } : result;
}

async function reviewChange(run: ReviewRun, workspace: Workspace, target: Target): Promise<Result> {
  const { visit, pull, notice, requestedBy } = run;
  const { repository } = workspace;
  const { head } = run.state;
  const reviews = (await pull.ownReviews()).filter(({ isDraft }) => !isDraft);
  // Such a head gets no second review, but its base may have changed, or a force-push may have brought it back.
  const isReviewed = reviews.some(({ commit }) => commit === head);
  const last = reviews.at(-1)?.commit;
  const isOldNews = isReviewed || (!requestedBy && !!last && (await hasSameCode(repository, last, head)));
  const said = await alreadySaid(reviews, repository, target, head);
  const silenced = new Set([...[...said.values()].flat(), ...(await visit.records.dismissed())]);
  const due = new Set<string>();
  const isSilenced = (id: string) => {
    due.add(id);
    return isOldNews || silenced.has(id);
  };

  const tellStale = () => notice.post({ workspace, target, head, silenced });
  const start = performance.now();
  let isWriting = !isOldNews;
  let { comments: counted } = run.state;
  const look = async () => {
    const now = await pull.state();
    const reason = await reasonToStop(run, now, now.comments !== counted);
    counted = now.comments;
    if (!reason && isWriting && performance.now() - start > visit.pace.patienceSeconds * 1000) await tellStale();
    return reason;
  };
  return whileWanted(visit, isOldNews ? withoutWriter(workspace) : workspace, look, async (watched) => {
    const report = await suggest(watched, target, { alreadySaid: isSilenced }).finally(() => (isWriting = false));
    channel(REPORT_CHANNEL).publish(report);
    if (reviews.length > 0) {
      // A newer head's job does not wait for this one, and may have hidden or posted already.
      const reason = await reasonToStop(run, await pull.state(), true);
      if (reason) return { outcome: reason };
      await hideOutdated(pull, { said, due, skipped: report.skipped });
    }
    if (isReviewed) return { outcome: 'already-reviewed' };
    if (report.suggestions.length > 0) return post(run, report, target, reviews);
    return { outcome: notReached(report.skipped).length > 0 ? 'out-of-time' : 'nothing-to-say' };
  }).catch(async (error) => {
    if (error instanceof NotItsTurn && error.isQueued) await tellStale();
    throw error;
  });
}

/** Why the review that began is no longer wanted, if it is not. */
async function reasonToStop(run: ReviewRun, now: PullState, mayBeMuted: boolean): Promise<Outcome | null> {
  const reason = wantsReview(now, run) ? overtaken(run.state, now) : 'not-for-review';
  return reason ?? (mayBeMuted && has(await run.pull.conversation.own(), 'muted') ? 'muted' : null);
}

function has(comments: OwnComment[], kind: OwnComment['marker']['kind']): boolean {
  return comments.some(({ marker }) => marker.kind === kind);
}

async function post(run: ReviewRun, report: SuggestReport, target: Target, known: OwnReview[]): Promise<Result> {
  const { visit, pull, state } = run;
  const { head } = state;
  const context = { repositoryUrl: visit.access.repository.url, skipped: report.skipped };
  const placements = await placeSuggestions(report.suggestions, target.head, await pull.patches());

  const isStillWanted = async () => {
    const reviews = await pull.ownReviews();
    // A draft left by a job that died would block every later review.
    for (const { id } of reviews.filter(({ isDraft }) => isDraft)) await pull.deleteDraft(id);
    if (reviews.some(({ id, isDraft }) => !isDraft && !known.some((old) => old.id === id))) return false;
    return !(await reasonToStop(run, await pull.state(), true));
  };
  return orShown(visit, patchesText(placements, context), async () => {
    const send = () => postReview(placements, { ...context, pull, head, isStillWanted });
    const posted = await visit.records.posting(pull.number, send);
    return typeof posted === 'number' ? { outcome: 'posted', inlineComments: posted } : { outcome: posted };
  });
}

function reportSettings({ visit, pull, requestedBy }: ReviewRun, error: SettingsError): Promise<Result> {
  const text = brokenSettings(error);
  return orShown(visit, text, async () => {
    if ((await visit.records.noteSettings(error.message, pull.number)) || requestedBy) {
      await visit.records.posting(pull.number, () => pull.conversation.keep('settings', text));
    }
    return { outcome: 'bad-settings' };
  });
}

async function orShown({ records }: Visit, text: string, send: () => Promise<Result>): Promise<Result> {
  try {
    return await send();
  } catch (error) {
    if (!records.showInstead || !isForbidden(error)) throw error;
    await records.showInstead(text);
    return { outcome: 'forbidden' };
  }
}

function wantsReview({ isOpen, isDraft, isByBot }: PullState, { requestedBy }: ReviewRun): boolean {
  return isOpen && (requestedBy !== undefined || (!isDraft && !isByBot));
}
