import { join } from 'node:path';
import type { Runner } from '../../model-runner/protocol.ts';
import { type Settings, SettingsError } from '../config/index.ts';
import { CommitTree, type Repository } from '../git/index.ts';
import type { Access, Clone, CloneCache } from '../github/index.ts';
import { openModel, withCache } from '../model/index.ts';
import { loadSettings, type SnapshotStore, type Workspace } from '../review/index.ts';
import { type Tunings, withTuning } from '../tuning/in-use.ts';
import type { Allowance } from './allowance.ts';
import { openExtraMemory, type Reach } from './extra-memory.ts';
import type { Pace } from './pace.ts';

/** What a front end keeps of a repository, and how it keeps its workers apart. The App has a database; the Action, none. */
export interface Records {
  snapshots: SnapshotStore;
  writings: SnapshotStore;
  tunings?: Omit<Tunings, 'folder'>;
  /** Given where the fates of suggestions are kept. */
  thresholdShift?(): Promise<number>;
  dismissed(): Promise<Set<string>>;
  dismiss(suggestionId: string): Promise<void>;
  /** Notes what is wrong with the settings, or that nothing is. True if this pull request is the one to be told. */
  noteSettings(fault: string | null, pull: number): Promise<boolean>;
  /** Runs a look at what was posted, and the post that follows from it, while nobody else posts on that pull request. */
  posting<T>(pull: number, post: () => Promise<T>): Promise<T>;
  /** Given where other repositories can be reached, which a workflow's token cannot. */
  sibling?: Reach['sibling'];
  /** Given where a token that only reads is no fault: shows the text somewhere else. */
  showInstead?(markdown: string): Promise<void>;
}

export interface Tools extends Pick<Workspace, 'parser' | 'onNotice'> {
  runner: Runner;
  clones: CloneCache;
  pace: Pace;
  allowance: Allowance;
}

/** One job's stay in one repository. */
export class Visit {
  readonly #clones: Clone[] = [];

  private constructor(
    private readonly tools: Tools,
    readonly access: Access,
    readonly records: Records,
  ) {}

  static async run<T>(tools: Tools, access: Access, records: Records, work: (visit: Visit) => Promise<T>): Promise<T> {
    const visit = new Visit(tools, access, records);
    try {
      return await work(visit);
    } finally {
      for (const clone of visit.#clones) await clone.release();
      if (visit.#clones.length > 0) await tools.clones.trim();
    }
  }

  get pace(): Pace {
    return this.tools.pace;
  }

  /** Every branch, and one pull request's head. */
  async fetch(pull: number | null, access = this.access): Promise<Repository> {
    const clone = await this.tools.clones.open(access, pull);
    this.#clones.push(clone);
    return clone.repository;
  }

  /** Their files lie in the bare clone, so that they go when it does. */
  tunings(repository: Repository): Tunings | undefined {
    return this.records.tunings && { ...this.records.tunings, folder: join(repository.root, 'docwren-tuned') };
  }

  /** With the settings of that commit, or what is wrong with them. */
  async workspace(repository: Repository, commit: string): Promise<Workspace | SettingsError> {
    const settings: Settings | SettingsError = await loadSettings(new CommitTree(repository, commit)).catch((error) =>
      error instanceof SettingsError ? error : Promise.reject(error),
    );
    if (settings instanceof SettingsError) return settings;
    const { sibling } = this.records;
    const fetch = (access: Access) => this.fetch(null, access);
    const extraMemory = sibling && (await openExtraMemory(this.access.repository, settings, { sibling, fetch }));
    if (extraMemory instanceof SettingsError) return extraMemory;
    const { runner, parser, onNotice, allowance } = this.tools;
    const { writings, snapshots } = this.records;
    const opened = openModel(runner, { model: settings.model, onNotice });
    const shared = allowance(opened, (model) => withCache(model, writings));
    const thresholdShift = await this.records.thresholdShift?.();
    const workspace = { repository, settings, parser, extraMemory, snapshots, thresholdShift, ...shared };
    const tunings = this.tunings(repository);
    return tunings ? withTuning(workspace, tunings) : workspace;
  }
}
