import type { Progress } from '../../model-runner/protocol.ts';
import type { Settings } from '../config/index.ts';
import { CommitTree, type Repository, type Tree } from '../git/index.ts';
import { digestOf } from '../languages/identity.ts';
import { languageOf, type ParsedFile, type SourceParser } from '../languages/index.ts';
import type { LanguageModel } from '../model/index.ts';
import { type Conventions, learnConventions } from './conventions/index.ts';
import { type Entry, entriesOf, type MinedSource } from './entries.ts';
import { mineSources } from './mine-sources.ts';
import type { Focus } from './nearest.ts';
import { OpenSnapshot } from './open-snapshot.ts';
import { Hierarchy, outlineOf } from './outline.ts';
import { Recall } from './recall.ts';
import { entriesToEmbed, sourcesToParse } from './review-share.ts';
import type { SnapshotStore } from './snapshot.ts';
import { type Source, sourceKey, sourcesAsOf } from './sources.ts';
import { embedMissing } from './vectors.ts';

/** Files between progress reports. */
const REPORTED = 32;
/** Files mined between saves, so that an interrupted first index is not lost. */
const CHECKPOINT = 4096;

/** One repository and the services that work on it. */
export interface Workspace {
  repository: Repository;
  settings: Settings;
  model: LanguageModel;
  /** The adapter that was tuned on this repository, if it serves the language, and what it takes off confidence. */
  adapterFor?(language: string): Promise<{ file: string; discount: number } | null>;
  /** Added to the writer's default threshold. A `minConfidence` in the settings is left as it is. */
  thresholdShift?: number;
  /** Stops the model's work. */
  signal?: AbortSignal;
  /** Where the model is shared, runs a batch of its work in turn. False when the time ran out before its end. */
  inTurn?(work: () => Promise<void>): Promise<boolean>;
  parser: SourceParser;
  snapshots: SnapshotStore;
  extraMemory?: ExtraMemory[];
  onProgress?: (progress: Progress) => void;
  onNotice?: (text: string) => void;
}

/** Another of the owner's repositories, whose comments may be recalled. They are kept in its snapshot alone. */
export interface ExtraMemory extends Pick<Workspace, 'repository' | 'settings' | 'snapshots'> {
  name: string;
  commit: string;
}

/** What a repository's comments were as of one commit. Nothing later than that commit is in it. */
export class Memory {
  entries: Entry[] = [];
  /** How many file versions had to be parsed, because the snapshot lacked them. */
  parsed = 0;
  /** Whether files were left for a later index. */
  #lacksFiles = false;
  #mined: MinedSource[] = [];

  private constructor(
    private readonly workspace: Workspace,
    private readonly snapshot: OpenSnapshot,
    private readonly focus?: Focus,
  ) {}

  /**
   * Brings the snapshot up to a commit, parsing only what it has not seen. Loads no model. With a `focus`, a large
   * repository that has not been indexed is read only around those symbols.
   */
  static async asOf(workspace: Workspace, commit: string, focus?: Focus): Promise<Memory> {
    const memory = await Memory.#read(workspace, commit, focus);
    await memory.snapshot.save();
    return memory;
  }

  /** Parses and embeds all that is new, in the other repositories too. */
  static async index(workspace: Workspace, commit: string): Promise<Memory> {
    const memory = await Memory.#embedded(workspace, commit);
    await memory.#others();
    return memory;
  }

  static async #embedded(workspace: Workspace, commit: string, focus?: Focus): Promise<Memory> {
    const memory = await Memory.#read(workspace, commit, focus);
    // Much work is saved before the model's turn, and a little only with it.
    if (memory.parsed > REPORTED) await memory.snapshot.save();
    await memory.#embed();
    return memory;
  }

  static async #read(workspace: Workspace, commit: string, focus?: Focus): Promise<Memory> {
    const { repository, settings, snapshots, onProgress } = workspace;
    const tree = new CommitTree(repository, commit);
    const [snapshot, sources] = await Promise.all([
      OpenSnapshot.load(snapshots),
      sourcesAsOf(repository, tree, settings),
    ]);
    const memory = new Memory(workspace, snapshot, focus);
    const keys = await snapshotKeys(sources, tree);
    const isUnseen = (source: Source) => !snapshot.files.has(keys(source));
    const due = sourcesToParse(sources, isUnseen, focus);
    memory.#lacksFiles = due.length < sources.filter(isUnseen).length;
    snapshot.isPartial = memory.#lacksFiles;
    if (memory.#lacksFiles)
      workspace.onNotice?.('Only the nearest comments are recalled until `docwren index` has run.');
    await mineSources(workspace, tree, due, async (source, file) => {
      snapshot.files.set(keys(source), file);
      const done = ++memory.parsed;
      if (done % REPORTED === 0 || done === due.length)
        onProgress?.({ label: 'Reading comments', done, total: due.length });
      if (done % CHECKPOINT === 0) await snapshot.save();
    });
    memory.#mined = sources.flatMap((source) => {
      const file = snapshot.files.get(keys(source));
      return typeof file === 'object' ? [{ source, file }] : [];
    });
    memory.entries = entriesOf(memory.#mined);
    if (due.length > 0) snapshot.prune(new Set(sources.map(keys)), memory.entries);
    return memory;
  }

  get liveFiles(): MinedSource[] {
    return this.#mined.filter(({ source }) => source.live);
  }

  /** `tree` supplies the linters' settings. */
  conventions(tree: Tree): Promise<Conventions> {
    const files = this.liveFiles.map(({ source, file }) => ({
      path: source.path,
      language: file.language,
      counts: file.counts,
    }));
    return learnConventions({ files, tree, settings: this.workspace.settings });
  }

  /** The repository's types, with newer files in place of the remembered. */
  hierarchy(newer: ParsedFile[], gone: string[]): Hierarchy {
    const outlines = new Map(this.liveFiles.map(({ source, file }) => [source.path, file.outline]));
    for (const path of gone) outlines.delete(path);
    for (const file of newer) outlines.set(file.path, outlineOf(file));
    return new Hierarchy([...outlines.values()], this.#lacksFiles);
  }

  /** Embeds the comments that are new to the snapshot, and returns the search over them and the extra memory's. */
  async recall(): Promise<Recall<Entry>> {
    await this.#embed();
    let [entries, vectors] = [this.entries, this.snapshot.vectors];
    for (const [repository, memory] of await this.#others()) {
      entries = entries.concat(memory.entries.flatMap((entry) => (entry.live ? { ...entry, repository } : [])));
      vectors = new Map([...vectors, ...memory.snapshot.vectors]);
    }
    const embedded = entries.filter(({ summary }) => vectors.has(summary));
    return new Recall(embedded, vectors, this.workspace.model);
  }

  /** The extra memory, by name, brought up to date. */
  async #others(): Promise<[string, Memory][]> {
    const { extraMemory = [], ...workspace } = this.workspace;
    const others: [string, Memory][] = [];
    for (const { name, commit, ...other } of extraMemory) {
      others.push([name, await Memory.#embedded({ ...workspace, ...other }, commit, this.focus)]);
    }
    return others;
  }

  async #embed(): Promise<void> {
    const { model, onProgress } = this.workspace;
    const { vectors } = this.snapshot;
    const isUnseen = ({ summary }: Entry) => !vectors.has(summary);
    const due = entriesToEmbed(this.entries, isUnseen, this.focus);
    this.snapshot.isPartial ||= due.length < this.entries.filter(isUnseen).length;
    const summaries = due.map(({ summary }) => summary);
    const report = (done: number, total: number) => onProgress?.({ label: 'Embedding comments', done, total });
    await embedMissing(vectors, summaries, model, report).finally(() => this.snapshot.save());
  }
}

/** A live file whose comments may stand in other files is mined again when any of those changes. */
async function snapshotKeys(sources: Source[], tree: CommitTree): Promise<(source: Source) => string> {
  const blobs = [...(await tree.blobs())];
  const sidecars = new Set(sources.flatMap(({ path }) => languageOf(path)?.sidecar ?? []));
  const digests = new Map(
    [...sidecars].map((sidecar) => [
      sidecar,
      digestOf(blobs.flatMap(([path, { id }]) => (sidecar.reads(path) ? [path, id] : []))),
    ]),
  );
  return (source) => {
    const sidecar = source.live && languageOf(source.path)?.sidecar;
    return `${source.own ? 'own ' : ''}${sidecar ? `${digests.get(sidecar)} ` : ''}${sourceKey(source)}`;
  };
}
