import { stat } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import { RunnerError } from '../errors.ts';
import { ADAPTER_NAME } from '../protocol.ts';
import { type Adapter, type Fit, readAdapter } from './adapter-file.ts';

/** Each takes about 15 MB. */
const KEPT = 4;

/** Finds one backbone's adapters, and keeps those last used. A file that has been replaced is read again. */
export class AdapterShelf {
  readonly #folder: string;
  readonly #fit: Omit<Fit, 'promptVersion'>;
  /** The least recently used is first. */
  readonly #kept = new Map<string, Adapter>();

  constructor(folder: string, { base, shape }: Omit<Fit, 'promptVersion'>) {
    this.#folder = folder;
    this.#fit = { base, shape };
  }

  async take(name: string, promptVersion: number): Promise<Adapter> {
    const path = ADAPTER_NAME.test(name) ? join(this.#folder, `${name}.safetensors`) : name;
    const file = isAbsolute(path) ? await stat(path).catch(() => null) : null;
    if (!file?.isFile()) {
      throw new RunnerError(
        `The runner has no adapter "${name}".`,
        `Give the path of an adapter's file, or the name of a .safetensors file in ${this.#folder}.`,
      );
    }
    const key = [path, file.ino, file.size, file.mtimeMs, promptVersion].join();
    const adapter = this.#kept.get(key) ?? (await readAdapter(path, { ...this.#fit, promptVersion }));
    this.#kept.delete(key);
    this.#kept.set(key, adapter);
    for (const old of [...this.#kept.keys()].slice(0, -KEPT)) this.#kept.delete(old);
    return adapter;
  }
}
