import { type OwnComment, type PullRequest, type Revisions, summaryText } from '../../github/index.ts';
import {
  type Facts,
  gatherFacts,
  type SummaryReport,
  type Target,
  type Workspace,
  withProse,
} from '../../review/index.ts';
import type { Visit } from '../visit.ts';
import { namesPath, namesSymbol } from './naming.ts';

interface Subject {
  visit: Visit;
  pull: PullRequest;
  workspace: Workspace;
  facts: Facts;
  head: string;
  /** What the summary is narrowed to, or nothing. */
  argument: string;
}

/** A pull request's one summary, at one head. Its facts go up at once, and its prose follows in an edit. */
export class SummaryComment {
  constructor(private readonly subject: Subject) {}

  get factsText(): string {
    return this.#text(this.subject.facts.report);
  }

  /** False if the head has moved on, so that they were not posted. */
  postFacts({ evenIfOutdated = false } = {}): Promise<boolean> {
    const { visit, pull, head, facts, argument } = this.subject;
    return visit.records.posting(pull.number, async () => {
      if (!evenIfOutdated && (await pull.state()).head !== head) return false;
      const posted = summaryAmong(await pull.conversation.own());
      // Asking again must not take the prose away while it is written anew.
      const isThere = posted?.argument === argument && posted.finished === rangeOf(facts.target, head);
      if (!isThere) await pull.conversation.keep('summary', this.factsText, { argument });
      return true;
    });
  }

  /** Leaves alone a comment that was deleted, narrowed otherwise or overtaken while the model wrote. */
  async addProse(isOvertaken: () => Promise<unknown>): Promise<void> {
    const { visit, pull, workspace, facts, head, argument } = this.subject;
    const text = this.#text(await withProse(workspace, facts));
    await visit.records.posting(pull.number, async () => {
      if ((await isOvertaken()) || summaryAmong(await pull.conversation.own())?.argument !== argument) return;
      await pull.conversation.keep('summary', text, { argument, finished: rangeOf(facts.target, head) });
    });
  }

  #text(report: SummaryReport): string {
    const { visit, facts, head, argument } = this.subject;
    return summaryText(report, revisionsOf(visit, facts.target, head), argument);
  }
}

/** What the summary among our comments says of itself. */
export function summaryAmong(comments: OwnComment[]): { argument: string; finished?: string } | undefined {
  const [marker] = comments.flatMap(({ marker }) => (marker.kind === 'summary' ? marker : []));
  return marker && { argument: marker.argument ?? '', finished: marker.finished };
}

export function rangeOf({ base }: Target, head: string): string {
  return `${base.commit}..${head}`;
}

export function revisionsOf(visit: Visit, { base }: Target, head: string): Revisions {
  return { repositoryUrl: visit.access.repository.url, mergeBase: base.commit, head };
}

/** The whole change, or what a command's argument names in it. Null when that is nothing. */
export async function factsNamed(workspace: Workspace, target: Target, argument: string): Promise<Facts | null> {
  if (!argument) return gatherFacts(workspace, target);
  const isNamed = (path: string, name?: string) => namesPath(argument, path) || (!!name && namesSymbol(argument, name));
  const facts = await gatherFacts(workspace, target, isNamed);
  const { symbols, values, files } = facts.report;
  return symbols.length + values.length + files.length > 0 ? facts : null;
}
