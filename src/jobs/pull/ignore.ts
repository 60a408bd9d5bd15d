import { markerOf, type PullRequest } from '../../github/index.ts';
import { groupBy } from '../../review/index.ts';
import type { Result } from '../job.ts';
import { MUTED, nothingNamed, withHelp } from './answers.ts';
import { namesPath, namesSymbol } from './naming.ts';
import type { Order } from './order.ts';

/** `/docwren ignore`: the suggestions that it names, the one that it replies to, or else the whole pull request. */
export async function ignore({ visit, pull, argument, thread, answer }: Order): Promise<Result> {
  const { records } = visit;
  if (!argument && !thread) {
    await records.posting(pull.number, () => pull.conversation.keep('muted', MUTED));
    return { outcome: 'noted' };
  }
  const ids = argument ? await named(pull, argument) : await startedBy(pull, thread?.firstCommentId);
  if (ids.length === 0) {
    return answer(argument ? nothingNamed('suggestion', argument) : withHelp('This thread holds no suggestion.'));
  }
  for (const id of ids) await records.dismiss(id);
  return { outcome: 'noted' };
}

/** What the `ignore` commands on a pull request have dismissed. A workflow has no other record of them. */
export async function ignoredIn(pull: PullRequest): Promise<string[]> {
  const given = (await pull.commands()).filter(({ command }) => command.name === 'ignore');
  const ids: string[] = [];
  for (const [sender, own] of groupBy(given, ({ sender }) => sender)) {
    if (!(await pull.canWrite(sender))) continue;
    for (const {
      command: { argument },
      replyTo,
    } of own) {
      if (argument || replyTo) ids.push(...(await (argument ? named(pull, argument) : startedBy(pull, replyTo))));
    }
  }
  return ids;
}

async function named(pull: PullRequest, argument: string): Promise<string[]> {
  return (await pull.ownReviews())
    .map(({ body }) => markerOf(body))
    .flatMap((marker) => (marker?.kind === 'review' ? marker.said : []))
    .filter(({ about }) => about && (namesPath(argument, about.path) || namesSymbol(argument, about.key)))
    .map(({ id }) => id);
}

async function startedBy(pull: PullRequest, commentId: number | undefined): Promise<string[]> {
  const own = await pull.threads.ownSuggestions();
  return own.flatMap((comment) => (comment.commentId === commentId ? [comment.suggestionId] : []));
}
