import { channel } from 'node:diagnostics_channel';
import { SettingsError } from '../../config/index.ts';
import {
  alreadySaid,
  isForbidden,
  type OwnReview,
  onlyMerges,
  PullRequest,
  type PullState,
  patchesText,
  placeSuggestions,
  postReview,
} from '../../github/index.ts';
import { type SuggestReport, suggest, type Target, type Workspace } from '../../review/index.ts';
import type { Outcome, Result, ReviewJob } from '../job.ts';
import type { Visit } from '../visit.ts';
import { brokenSettings, NO_REVIEW } from './answers.ts';
import { changeAt, checkOut } from './checkout.ts';
import { hideOutdated } from './outdated.ts';
import { summaryAmong } from './summary-comment.ts';
import { refreshSummary } from './summary-upkeep.ts';

/** Carries each review's whole report, with the skips that GitHub is never told, to a benchmark in this process. */
export const REPORT_CHANNEL = 'docwren:review:report';

interface Sitting {
  visit: Visit;
  pull: PullRequest;
  state: PullState;
  requestedBy: number | undefined;
}

/** Reviews a pull request's current head. It may run any number of times: GitHub holds the record of what was said. */
export async function review(visit: Visit, { number, requestedBy }: ReviewJob): Promise<Result> {
  const pull = new PullRequest(visit.access, number);
  const result = await reviewHead({ visit, pull, state: await pull.state(), requestedBy });
  const excuse = NO_REVIEW[result.outcome];
  if (requestedBy && excuse) await visit.records.posting(number, () => pull.conversation.answer(requestedBy, excuse));
  return result;
}

async function reviewHead(sitting: Sitting): Promise<Result> {
  const { visit, pull, state, requestedBy } = sitting;
  if (!state.isOpen) return { outcome: 'not-for-review' };
  const comments = await pull.conversation.own();
  const isMuted = !requestedBy && comments.some(({ marker }) => marker.kind === 'muted');
  let refusal: Outcome | null = !wantsReview(state, sitting) ? 'not-for-review' : isMuted ? 'muted' : null;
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
  if (workspace instanceof SettingsError) return refusal ? { outcome: refusal } : reportSettings(sitting, workspace);
  await visit.records.noteSettings(null, pull.number);
  const complaint = comments.find(({ marker }) => marker.kind === 'settings');
  if (complaint) await pull.conversation.hide(complaint, 'settings');

  const target = await changeAt(checkout, head);
  const wantsSummary = summarized !== undefined || workspace.settings.summarize === 'on-open';
  const summary = wantsSummary ? await refreshSummary({ visit, pull, workspace, target, head }, summarized) : null;
  const result = refusal ? { outcome: refusal } : await reviewChange(sitting, workspace, target);
  if (result.outcome !== 'superseded') await summary?.addProse();
  return result;
}

async function reviewChange(sitting: Sitting, workspace: Workspace, target: Target): Promise<Result> {
  const { visit, pull } = sitting;
  const { repository } = workspace;
  const { head } = sitting.state;
  const reviews = (await pull.ownReviews()).filter(({ isDraft }) => !isDraft);
  // Such a head gets no second review, but its base may have changed, or a force-push may have brought it back.
  const isReviewed = reviews.some(({ commit }) => commit === head);
  const said = await alreadySaid(reviews, repository, target, head);
  const silenced = new Set([...[...said.values()].flat(), ...(await visit.records.dismissed())]);
  const due = new Set<string>();
  const isSilenced = (id: string) => {
    due.add(id);
    return isReviewed || silenced.has(id);
  };
  const report = await suggest(workspace, target, { alreadySaid: isSilenced });
  channel(REPORT_CHANNEL).publish(report);

  if (reviews.length > 0) await hideOutdated(pull, { said, due, skipped: report.skipped });
  if (isReviewed) return { outcome: 'already-reviewed' };
  return report.suggestions.length > 0 ? post(sitting, report, target, reviews) : { outcome: 'nothing-to-say' };
}

async function post(sitting: Sitting, report: SuggestReport, target: Target, known: OwnReview[]): Promise<Result> {
  const { visit, pull, state } = sitting;
  const { head, baseBranch } = state;
  const context = { repositoryUrl: visit.access.repository.url, skipped: report.skipped };
  const placements = await placeSuggestions(report.suggestions, target.head, await pull.patches());

  const isStillWanted = async () => {
    const reviews = await pull.ownReviews();
    // A draft left by a job that died would block every later review.
    for (const { id } of reviews.filter(({ isDraft }) => isDraft)) await pull.deleteDraft(id);
    if (reviews.some(({ id, isDraft }) => !isDraft && !known.some((old) => old.id === id))) return false;
    const now = await pull.state();
    return wantsReview(now, sitting) && now.head === head && now.baseBranch === baseBranch;
  };
  return orShown(visit, patchesText(placements, context), async () => {
    const send = () => postReview(placements, { ...context, pull, head, isStillWanted });
    const posted = await visit.records.posting(pull.number, send);
    return typeof posted === 'number' ? { outcome: 'posted', inlineComments: posted } : { outcome: posted };
  });
}

function reportSettings({ visit, pull, requestedBy }: Sitting, error: SettingsError): Promise<Result> {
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

function wantsReview({ isOpen, isDraft, isByBot }: PullState, { requestedBy }: Sitting): boolean {
  return isOpen && (requestedBy !== undefined || (!isDraft && !isByBot));
}
