import type { Progress, Runner } from '../../model-runner/protocol.ts';
import type { Settings } from '../config/index.ts';
import { CommitTree, decode, type Repository, type Tree } from '../git/index.ts';
import { roleByText } from '../languages/file-role.ts';
import { digestOf } from '../languages/identity.ts';
import { languageOf, type ParsedFile, type SourceParser } from '../languages/index.ts';
import { type Conventions, learnConventions } from './conventions/index.ts';
import { type Entry, entriesOf, type MinedSource } from './entries.ts';
import { type MinedFile, mine } from './mine.ts';
import { Hierarchy, outlineOf } from './outline.ts';
import { Recall } from './recall.ts';
import { loadSnapshot, type Snapshot, type SnapshotStore, saveSnapshot } from './snapshot.ts';
import { type Source, sourceKey, sourcesAsOf } from './sources.ts';
import { embedMissing, type Vectors } from './vectors.ts';

/** Files read ahead of the parser, and between progress reports. */
const BATCH = 32;
/** Files mined between saves, so that an interrupted first index is not lost. */
const CHECKPOINT = 4096;

/** One repository and the services that work on it. */
export interface Workspace {
  repository: Repository;
  settings: Settings;
  runner: Runner;
  parser: SourceParser;
  snapshots: SnapshotStore;
  extraMemory?: ExtraMemory[];
  onProgress?: (progress: Progress) => void;
}

/** Another of the owner's repositories, whose comments may be recalled. They are kept in its snapshot alone. */
export interface ExtraMemory extends Pick<Workspace, 'repository' | 'settings' | 'snapshots'> {
  name: string;
  commit: string;
}

/** What a repository's comments were as of one commit. Nothing later than that commit is in it. */
export class Memory {
  readonly entries: Entry[];

  private constructor(
    private readonly workspace: Workspace,
    private readonly snapshot: Snapshot,
    private readonly mined: MinedSource[],
    /** How many file versions had to be parsed, because the snapshot lacked them. */
    readonly parsed: number,
  ) {
    this.entries = entriesOf(mined);
  }

  /** Brings the snapshot up to a commit, parsing only what it has not seen. Loads no model. */
  static async asOf(workspace: Workspace, commit: string): Promise<Memory> {
    const { repository, settings, snapshots, onProgress } = workspace;
    const tree = new CommitTree(repository, commit);
    const [snapshot, sources] = await Promise.all([loadSnapshot(snapshots), sourcesAsOf(repository, tree, settings)]);
    const keys = await snapshotKeys(sources, tree);
    const unseen = sources.filter((source) => !snapshot.files.has(keys(source)));
    for (let done = 0; done < unseen.length; ) {
      const batch = unseen.slice(done, done + BATCH);
      await Promise.all(
        batch.map(async (source) => snapshot.files.set(keys(source), await mineSource(workspace, tree, source))),
      );
      done += batch.length;
      onProgress?.({ label: 'Reading comments', done, total: unseen.length });
      if (done % CHECKPOINT === 0) await saveSnapshot(snapshots, snapshot);
    }
    const mined = sources.flatMap((source) => {
      const file = snapshot.files.get(keys(source));
      return typeof file === 'object' ? [{ source, file }] : [];
    });
    const memory = new Memory(workspace, snapshot, mined, unseen.length);
    if (unseen.length > 0) {
      memory.#prune(new Set(sources.map(keys)));
      await saveSnapshot(snapshots, snapshot);
    }
    return memory;
  }

  get liveFiles(): MinedSource[] {
    return this.mined.filter(({ source }) => source.live);
  }

  /** `tree` supplies the linters' settings. */
  conventions(tree: Tree): Promise<Conventions> {
    const files = this.liveFiles.map(({ source, file }) => ({
      path: source.path,
      language: file.language,
      habits: file.habits,
    }));
    return learnConventions({ files, tree, settings: this.workspace.settings });
  }

  /** The repository's types, with newer files in place of the remembered. */
  hierarchy(newer: ParsedFile[], gone: string[]): Hierarchy {
    const outlines = new Map(this.liveFiles.map(({ source, file }) => [source.path, file.outline]));
    for (const path of gone) outlines.delete(path);
    for (const file of newer) outlines.set(file.path, outlineOf(file));
    return new Hierarchy([...outlines.values()]);
  }

  /** Embeds the comments that are new to the snapshot, and returns the search over them and the extra memory's. */
  async recall(): Promise<Recall<Entry>> {
    const { extraMemory = [], ...workspace } = this.workspace;
    let [entries, vectors] = [this.entries, await this.#vectors()];
    for (const { name, commit, ...other } of extraMemory) {
      const memory = await Memory.asOf({ ...workspace, ...other }, commit);
      entries = entries.concat(memory.entries.flatMap((entry) => (entry.live ? { ...entry, repository: name } : [])));
      vectors = new Map([...vectors, ...(await memory.#vectors())]);
    }
    return new Recall(entries, vectors, workspace.runner);
  }

  async #vectors(): Promise<Vectors> {
    const { runner, snapshots, onProgress } = this.workspace;
    const summaries = this.entries.map(({ summary }) => summary);
    const report = (done: number, total: number) => onProgress?.({ label: 'Embedding comments', done, total });
    if (await embedMissing(this.snapshot.vectors, summaries, runner, report))
      await saveSnapshot(snapshots, this.snapshot);
    return this.snapshot.vectors;
  }

  /** Other branches' work is kept until it outweighs this commit's. */
  #prune(used: Set<string>): void {
    const { files, vectors } = this.snapshot;
    if (files.size <= 2 * used.size) return;
    const summaries = new Set(this.entries.map(({ summary }) => summary));
    for (const key of files.keys()) if (!used.has(key)) files.delete(key);
    for (const summary of vectors.keys()) if (!summaries.has(summary)) vectors.delete(summary);
  }
}

async function mineSource({ repository, parser }: Workspace, tree: Tree, source: Source): Promise<MinedFile | string> {
  const text = decode(await repository.readBlob(source.blob));
  if (text === null) return 'not-utf8';
  const role = source.own ? null : roleByText(text);
  if (role) return role;
  const file = await parser.parse(source.path, text);
  if ('skipped' in file) return file.skipped;
  const sidecar = source.live ? languageOf(source.path)?.sidecar : undefined;
  return mine(sidecar ? await sidecar.attach(file, tree) : file);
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
