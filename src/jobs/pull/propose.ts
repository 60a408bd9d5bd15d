import type { CommitTree, Repository } from '../../git/index.ts';
import { counted, notTaken, openProposal, patchAnswer, proposalBody, prose } from '../../github/index.ts';
import { applyEdits, groupBy, type SuggestReport, takenInBulk, unifiedPatch } from '../../review/index.ts';
import type { Result } from '../job.ts';
import type { Order } from './order.ts';

export interface Plan {
  repository: Repository;
  /** The commit that the suggestions were made for. */
  head: CommitTree;
  /** Its branch. Null when that is in a fork. */
  branch: string | null;
  topic: string;
  title: string;
  /** Does the same on a person's machine. */
  command: string;
  /** The answer when there is no edit to make. */
  nothing: string;
}

const IN_FORK = 'docwren cannot open a pull request against a fork.';
const NEEDS = 'It needs `contents: write`, and leave to open pull requests.';

/** Answers with a pull request that holds a report's edits, or failing that with a patch. */
export async function propose({ visit, pull, answer }: Order, report: SuggestReport, plan: Plan): Promise<Result> {
  const { repository, head, branch, topic, title, command } = plan;
  const taken = takenInBulk(report.suggestions);
  if (taken.length === 0) return answer([plan.nothing, ...notTaken(report)].join('\n\n'));

  const executables = await head.executables();
  const files = [];
  let patch = '';
  for (const [path, here] of groupBy(taken, ({ edit, path }) => edit?.path ?? path)) {
    // Unlike `read`, this keeps a byte order mark.
    const before = (await head.bytes(path))?.toString() ?? null;
    const edits = here.flatMap(({ edit }) => edit ?? []);
    files.push({ path, text: applyEdits(before ?? '', edits), isExecutable: executables.has(path) });
    patch += unifiedPatch(path, before, edits);
  }
  const withPatch = (reason: string) => answer(patchAnswer(report, { reason, patch, command }));
  if (branch === null) return withPatch(IN_FORK);

  const parent = { commit: head.commit, tree: (await repository.git(['rev-parse', `${head.commit}^{tree}`])).trim() };
  const body = proposalBody(report, visit.access.repository.url, pull.number);
  const proposal = { base: branch, parent, files, topic, title, body };
  const opened = await visit.records.posting(pull.number, () => openProposal(visit.access, proposal));
  if ('refusal' in opened)
    return withPatch(`docwren could not open a pull request (${prose(opened.refusal)}). ${NEEDS}`);
  await answer(`#${opened.number} holds ${counted(taken.length, 'doc comment')}. Merge it to take them.`);
  return { outcome: 'proposed' };
}

/** One word of a command that a person will paste into a shell. */
export function shellWord(text: string): string {
  return /^[\w./@+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
