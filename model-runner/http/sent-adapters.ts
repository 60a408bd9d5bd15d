import { hash } from 'node:crypto';
import { existsSync, mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeWhole } from '../write-whole.ts';

const PREFIX = 'sent:';
/** As many as there may be calls in hand by default. Each takes about 8 MB of disk. */
const KEPT = 64;

/** Only a client that has the bytes can work out the name, so none can write under another's adapter. */
export const sentName = (bytes: Uint8Array) => PREFIX + hash('sha256', bytes);

export const isSentName = (name: string) => name.startsWith(PREFIX);

/** The adapters that clients have sent, in a private folder that goes with the server. */
export class SentAdapters {
  #folder: string | undefined;
  /** Paths by name. The least recently used is first. */
  readonly #kept = new Map<string, string>();

  async add(bytes: Buffer): Promise<void> {
    const name = sentName(bytes);
    if (this.pathOf(name)) return;
    if (!this.#folder || !existsSync(this.#folder)) this.#folder = mkdtempSync(join(tmpdir(), 'docwren-adapters-'));
    const path = join(this.#folder, `${name.slice(PREFIX.length)}.safetensors`);
    await writeWhole(path, bytes, { flush: false });
    this.#kept.set(name, path);
    for (const [old, file] of [...this.#kept].slice(0, -KEPT)) {
      this.#kept.delete(old);
      await rm(file, { force: true });
    }
  }

  pathOf(name: string): string | undefined {
    const path = this.#kept.get(name);
    this.#kept.delete(name);
    // Systems clear old temporary files, and a runner may be up for months.
    if (!path || !existsSync(path)) return undefined;
    this.#kept.set(name, path);
    return path;
  }

  async clear(): Promise<void> {
    if (this.#folder) await rm(this.#folder, { recursive: true, force: true });
  }
}
