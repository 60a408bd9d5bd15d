import { createHash, hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { writeWhole } from '../../model-runner/write-whole.ts';
import { matchesAny } from '../../src/config/index.ts';
import { FolderTree } from './package-files.ts';
import { FORMAT_VERSION } from './row.ts';

/** The code that decides a project's rows. */
const MINER: Record<string, string[]> = {
  '../../src': ['/languages/', '/comments/', '/memory/', '/review/', '/text/', '/tuning/pairs/'],
  '.': ['{licences,mine-package,package-files,shuffle}.ts'],
};

/** Each package's finished work, kept until its entry in the manifest or the code that mined it changes. */
export class Checkpoints {
  private constructor(
    private readonly folder: string,
    private readonly miner: string,
  ) {}

  static async open(folder: string): Promise<Checkpoints> {
    const miner = createHash('sha256');
    for (const [root, patterns] of Object.entries(MINER)) {
      const tree = new FolderTree(fileURLToPath(new URL(root, import.meta.url)));
      for (const path of await tree.paths())
        if (matchesAny(path, patterns)) miner.update((await tree.read(path)) ?? '');
    }
    await mkdir(folder, { recursive: true });
    return new Checkpoints(folder, miner.digest('hex'));
  }

  async resume<Result>(entry: object, work: () => Promise<Result>): Promise<Result> {
    const file = join(this.folder, `${hash('sha256', JSON.stringify(entry)).slice(0, 24)}.json`);
    const stamp = { version: FORMAT_VERSION, miner: this.miner };
    if (existsSync(file)) {
      const saved: typeof stamp & { result: Result } = JSON.parse(await readFile(file, 'utf8'));
      if (saved.version === stamp.version && saved.miner === stamp.miner) return saved.result;
    }
    const result = await work();
    await writeWhole(file, JSON.stringify({ ...stamp, result }));
    return result;
  }
}
