import { CommitTree, Repository } from '../../src/git/index.ts';
import { readFiles } from '../../src/review/change/read-files.ts';
import { symbolChanges } from '../../src/review/change/symbol-changes.ts';
import { changeBetween, loadSettings } from '../../src/review/index.ts';
import type { HostedRepository } from '../../test/github-stand-in/repository.ts';
import { faultsInApplying, idsIn, repeats } from './checks.ts';
import type { Fault, Replayed } from './record.ts';
import { type Originals, placeOf, rowsOf, type Sitting } from './rows.ts';
import { BASE_BRANCH, type Stage } from './stage.ts';
import { withoutComments } from './strip.ts';

type Outcome = Pick<Replayed, 'rows' | 'faults'>;
type Change = Pick<Sitting, 'target' | 'changes'> & { head: string };

/** Replays the commits of one hosted repository. */
export class Replay {
  private constructor(
    private readonly stage: Stage,
    private readonly hosted: HostedRepository,
    private readonly repository: Repository,
  ) {}

  static async of(stage: Stage, clone: Repository, settings: string): Promise<Replay> {
    const hosted = await stage.host(clone, settings);
    return new Replay(stage, hosted, await Repository.open(hosted.store.directory));
  }

  /** Opens a commit as a pull request on its parent; and again without its new symbols' comments, if it has any. */
  async commit(commit: string): Promise<Outcome> {
    const { store } = this.hosted;
    store.git(['update-ref', `refs/heads/${BASE_BRANCH}`, `${commit}^`]);
    const pushed = await this.#change(commit);
    const outcomes = [await this.#review(commit, pushed, null)];

    const documented = pushed.changes.flatMap(({ before, after }) => (!before && after?.symbol.doc ? [after] : []));
    const files = await withoutComments(this.stage.parser, pushed.target.head, documented);
    if (Object.keys(files).length > 0) {
      const stripped = await this.#change(store.commit('refs/stripped', [commit], files));
      outcomes.push(await this.#review(commit, stripped, new Map(documented.map((each) => [placeOf(each), each]))));
    }
    return { rows: outcomes.flatMap(({ rows }) => rows), faults: outcomes.flatMap(({ faults }) => faults) };
  }

  async #change(head: string) {
    const target = await changeBetween(this.repository, BASE_BRANCH, head);
    const settings = await loadSettings(new CommitTree(this.repository, 'main'));
    const { pairs } = await readFiles({ parser: this.stage.parser, settings }, target, { tests: false });
    return { head, target, changes: symbolChanges(pairs) };
  }

  async #review(commit: string, change: Change, originals: Originals): Promise<Outcome> {
    const { stage } = this;
    const pull = await this.hosted.openPull(null, { head: change.head, base: BASE_BRANCH, fork: true });
    const faults: Fault[] = [];
    const reviewed = () =>
      stage.reviewOf(pull).catch(({ message }: Error) => void faults.push({ kind: 'crash', detail: message }));
    try {
      const seen = await reviewed();
      if (!seen) return { rows: [], faults };
      const [review] = pull.reviews;
      if (review) {
        faults.push(...(await faultsInApplying(stage.parser, pull, review)));
        // A push that takes none of them must bring none of them again.
        stage.model.isMuted = true;
        await pull.push({});
        await reviewed();
        faults.push(...repeats(pull.reviews));
      }
      const posted = new Set(review && idsIn(review));
      return { rows: await rowsOf(commit, { ...change, ...seen, posted }, originals), faults };
    } finally {
      stage.model.isMuted = false;
      // A failed job's next attempt then has nothing to do.
      pull.state = 'closed';
    }
  }
}
