import { loadSnapshot, type Snapshot, type SnapshotStore, saveSnapshot } from './snapshot.ts';

/** A snapshot that is being added to, and is stored again only if it has changed. */
export class OpenSnapshot implements Snapshot {
  /** Set once files or comments have been left for a later index. */
  isPartial = false;
  #savedSize: number | null;

  private constructor(
    private readonly store: SnapshotStore,
    readonly files: Snapshot['files'],
    readonly vectors: Snapshot['vectors'],
  ) {
    this.#savedSize = this.#size;
  }

  static async load(store: SnapshotStore): Promise<OpenSnapshot> {
    const { files, vectors } = await loadSnapshot(store);
    return new OpenSnapshot(store, files, vectors);
  }

  async save(): Promise<void> {
    if (this.#savedSize === this.#size) return;
    // An index may have been saved meanwhile, and a part must not take its place.
    if (this.isPartial) {
      const { files, vectors } = await loadSnapshot(this.store);
      for (const [key, file] of files) this.files.set(key, file);
      for (const [summary, vector] of vectors) this.vectors.set(summary, vector);
    }
    this.#savedSize = this.#size;
    await saveSnapshot(this.store, this);
  }

  /** Other branches' work is kept until it outweighs that of the commit that has these files and summaries. */
  prune(keys: Set<string>, entries: { summary: string }[]): void {
    if (this.files.size <= 2 * keys.size) return;
    this.#savedSize = null;
    const summaries = new Set(entries.map(({ summary }) => summary));
    for (const key of this.files.keys()) if (!keys.has(key)) this.files.delete(key);
    for (const summary of this.vectors.keys()) if (!summaries.has(summary)) this.vectors.delete(summary);
  }

  /** But for pruning, entries are only added, so this tells a change. */
  get #size(): number {
    return this.files.size + this.vectors.size;
  }
}
