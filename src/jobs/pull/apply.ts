import { SettingsError } from '../../config/index.ts';
import { CommitTree } from '../../git/index.ts';
import { alreadySaid } from '../../github/index.ts';
import { suggest } from '../../review/index.ts';
import type { Result } from '../job.ts';
import { brokenSettings, withHelp } from './answers.ts';
import { changeAt, checkOut, hasSameCode } from './checkout.ts';
import { declinedIn } from './feedback.ts';
import { ignoredIn } from './ignore.ts';
import type { Order } from './order.ts';
import { propose, shellWord } from './propose.ts';
import { overtaken, whileWanted } from './watch.ts';

/**
 * `/docwren apply`: the open suggestions, as a pull request against this one's branch. They are made and proven again
 * for the present head, and the cache gives the words that were shown for each symbol that has not changed since.
 */
export async function apply(order: Order): Promise<Result> {
  const { visit, pull, argument, answer } = order;
  if (argument) return answer(withHelp('`/docwren apply` takes no argument.'));
  const state = await pull.state();
  if (!state.isOpen)
    return answer('This pull request is closed. `/docwren document PATH` works on the default branch.');
  const checkout = await checkOut(visit, pull, state);
  if (!checkout) return { outcome: 'unsafe-name' };
  const { repository } = checkout;
  const workspace = await visit.workspace(repository, checkout.trunk);
  if (workspace instanceof SettingsError) return answer(brokenSettings(workspace));

  const target = await changeAt(checkout, state.head);
  const reviews = (await pull.ownReviews()).filter(({ isDraft }) => !isDraft);
  const said = await alreadySaid(reviews, repository, target, state.head);
  const resolved = await pull.threads.resolved();
  const refused = [
    ...(await visit.records.dismissed()),
    ...(await declinedIn(pull, ({ nodeId }) => resolved.has(nodeId))),
    ...(await ignoredIn(pull)),
  ];
  const dismissed = new Set(refused.flatMap((id) => said.get(id) ?? id));
  // A draft has had no review, nor has a head whose suggestions all lie outside the diff. What one would say counts too.
  const last = reviews.at(-1)?.commit;
  const isReviewed = !!last && (await hasSameCode(repository, last, state.head));
  const options = {
    alreadySaid: (id: string) => dismissed.has(id),
    only: isReviewed ? new Set([...said.values()].flat()) : undefined,
    cap: said.size + (isReviewed ? 0 : workspace.settings.maxSuggestions),
  };

  const look = async () => overtaken(state, await pull.state());
  return whileWanted(visit, workspace, look, async (watched) => {
    const report = await suggest(watched, target, options);
    const outcome = await look();
    if (outcome) return { outcome };
    return propose(order, report, {
      repository,
      head: new CommitTree(repository, state.head),
      branch: state.headBranch,
      topic: `apply-${pull.number}`,
      title: `Doc comments for #${pull.number}`,
      command: `docwren suggest --base ${shellWord(`origin/${state.baseBranch}`)} --write`,
      nothing: 'No open suggestion can be applied.',
    });
  });
}
