import { check, type Offer, type SuggestReport, suggest, type Target, type Workspace } from '../../review/index.ts';
import { offerOfRepair } from '../../review/offer.ts';

/** Runs the pipeline to its end, however slowly its offers are taken. */
export class WorkAhead {
  /** Set once the pipeline has ended. */
  report: SuggestReport | null = null;
  /** The most offers that the model may yet add. */
  left = 0;
  readonly ready: Offer[] = [];
  readonly #ended: Promise<void>;
  #urgent: Promise<unknown> = Promise.resolve();
  #wake = () => {};

  constructor(workspace: Workspace, target: Target, { all, stale }: { all?: boolean; stale?: boolean }) {
    const onOffers = async (offers: Offer[], left: number) => {
      this.ready.push(...offers);
      this.left = left;
      this.#wake();
      await this.#urgent;
    };
    const repairs = async () => {
      const report = await check(workspace, target);
      for (const one of report.suggestions) await onOffers([await offerOfRepair(workspace, target.head, one)], 0);
      return report;
    };
    this.#ended = (stale ? repairs() : suggest(workspace, target, { all, onOffers })).then((report) => {
      this.report = report;
      this.left = 0;
    });
    // A failure is told by `next`, once the offers before it have been seen.
    this.#ended.catch(() => {});
  }

  /** Null when there are no more. */
  async next(): Promise<Offer | null> {
    while (this.ready.length === 0 && !this.report)
      await Promise.race([this.#ended, new Promise<void>((wake) => (this.#wake = wake))]);
    return this.ready.shift() ?? null;
  }

  /** Holds the pipeline back until this is done, since the model does one thing at a time. */
  giveWayTo<T>(work: Promise<T>): Promise<T> {
    this.#urgent = work.catch(() => {});
    return work;
  }
}
