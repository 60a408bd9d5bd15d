import { posix } from 'node:path';
import { SettingsError } from '../../config/index.ts';
import { CommitTree } from '../../git/index.ts';
import { code, isSafeBranch, isSafePath } from '../../github/index.ts';
import { narrowed, suggest } from '../../review/index.ts';
import type { Result } from '../job.ts';
import { brokenSettings, withHelp } from './answers.ts';
import { commitOf } from './checkout.ts';
import type { Order } from './order.ts';
import { propose, shellWord } from './propose.ts';

/** As many comments as a person can read in one pull request. */
const MAX_COMMENTS = 100;

/** `/docwren document PATH`: a pull request against the default branch that documents a folder or a file there. */
export async function document(order: Order): Promise<Result> {
  const { visit, argument, answer } = order;
  if (!argument) return answer(withHelp('`/docwren document` needs a folder or a file. The whole repository is `.`.'));
  const branch = visit.access.repository.defaultBranch;
  if (!isSafeBranch(branch)) return { outcome: 'unsafe-name' };
  const repository = await visit.fetch(null);
  const head = new CommitTree(repository, await commitOf(repository, `refs/heads/${branch}`));
  const workspace = await visit.workspace(repository, head.commit);
  if (workspace instanceof SettingsError) return answer(brokenSettings(workspace));

  const path = posix.normalize(`./${argument}`).replace(/\/$/, '');
  const files = (await head.paths()).filter(isSafePath).map((path) => ({ path, oldPath: path }));
  const target = narrowed({ head, base: head, files, isChange: false }, [path === '.' ? '' : path]);
  if (target.files.length === 0) {
    return answer(`The branch ${code(branch)} has no ${code(argument)}. Give the path from the repository's root.`);
  }
  const dismissed = await visit.records.dismissed();
  const report = await suggest(workspace, target, { alreadySaid: (id) => dismissed.has(id), cap: MAX_COMMENTS });
  return propose(order, report, {
    repository,
    head,
    branch,
    topic: 'document',
    title: `Doc comments for ${path === '.' ? 'the repository' : code([...path].slice(-200).join(''))}`,
    command: `docwren suggest ${shellWord(path.replace(/^-/, './-'))} --write`,
    nothing: `docwren has no comment to offer for ${code(path)}.`,
  });
}
