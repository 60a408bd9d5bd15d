import { code, PullRequest, type ThreadPlace } from '../../github/index.ts';
import type { CommandJob, Result } from '../job.ts';
import type { Visit } from '../visit.ts';
import { HELP, withHelp } from './answers.ts';
import { apply } from './apply.ts';
import { document } from './document.ts';
import { ignore } from './ignore.ts';
import type { Order } from './order.ts';
import { summarizeOnRequest } from './summarize.ts';

/** For each person in each repository. */
export const COMMANDS_AN_HOUR = 20;
const HOUR_MS = 3_600_000;

export interface CommandOptions {
  isOverLimit: boolean;
  requestReview(): Promise<unknown>;
}

/** Only the author may ask without write access, and only for a summary, so that strangers cannot make the bot talk. */
export async function obey(visit: Visit, job: CommandJob, options: CommandOptions): Promise<Result> {
  const { command, commentId, number } = job;
  const pull = new PullRequest(visit.access, number);
  if (!(await pull.canWrite(job.sender))) {
    if (command.name !== 'summarize' || (await pull.state()).author !== job.sender) return { outcome: 'not-permitted' };
    // A workflow has no database to count in, so the pull request itself is counted too.
    const given = options.isOverLimit ? [] : await pull.commands();
    const recent = given.filter(({ sender, time }) => sender === job.sender && time >= Date.now() - HOUR_MS);
    if (recent.length > COMMANDS_AN_HOUR) return { outcome: 'too-many-commands' };
  }
  const thread: ThreadPlace | null = job.isOnDiff ? await pull.threads.placeOf(commentId) : null;
  const comments = job.isOnDiff ? pull.threads : pull.conversation;
  if ((job.isOnDiff && !thread) || !(await comments.react(commentId, 'eyes'))) return { outcome: 'gone' };

  const answer = async (text: string): Promise<Result> => {
    await visit.records.posting(number, () =>
      thread ? pull.threads.answer(commentId, thread, text) : pull.conversation.answer(commentId, text),
    );
    return { outcome: 'answered' };
  };
  if (options.isOverLimit) {
    await answer(`docwren takes ${COMMANDS_AN_HOUR} commands an hour from each person. Try again later.`);
    return { outcome: 'too-many-commands' };
  }

  const order: Order = { visit, pull, argument: command.argument, thread, answer };
  switch (command.name) {
    case 'summarize':
      return summarizeOnRequest(order);
    case 'ignore': {
      const result = await ignore(order);
      if (result.outcome === 'noted') await comments.react(commentId, '+1');
      return result;
    }
    case 'review':
      if (command.argument) return answer(withHelp('`/docwren review` takes no argument.'));
      await pull.conversation.remove('muted');
      await options.requestReview();
      return { outcome: 'noted' };
    case 'apply':
      return apply(order);
    case 'document':
      return document(order);
    case 'help':
      return answer(HELP);
    case 'unknown':
      return answer(withHelp(`docwren has no command ${code(command.argument)}.`));
  }
}
