import { mkdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { openRunner } from '../../../model-runner/client.ts';
import type { Progress, Runner } from '../../../model-runner/protocol.ts';
import { homeFolder } from '../../config/index.ts';
import { Repository, WorkingTree } from '../../git/index.ts';
import { digestOf } from '../../languages/identity.ts';
import { SourceParser } from '../../languages/index.ts';
import { loadSettings, type SnapshotStore, type Workspace, withWritings } from '../../review/index.ts';
import { withTuning } from '../../tuning/in-use.ts';
import { progressReporter } from '../terminal/progress.ts';
import { openExtraMemory } from './extra-memory.ts';
import { localTunings } from './tunings.ts';

interface Tools {
  runner: Runner;
  onProgress(progress: Progress): void;
  onNotice(text: string): void;
}

/** Lends the model, which starts only if it is used, and shows its progress. */
export async function withRunner<T>(
  use: (tools: Tools) => Promise<T>,
  { onProgress, onNotice, clear } = progressReporter(),
): Promise<T> {
  const { DOCWREN_RUNNER_URL: url, DOCWREN_RUNNER_TOKEN: token } = process.env;
  const runner = openRunner({ home: homeFolder('cache'), url, token, onProgress });
  try {
    return await use({ runner, onProgress, onNotice });
  } finally {
    clear();
    await runner.close();
  }
}

/** Lends the repository around a folder, with the adapter that was tuned on it. */
export async function withWorkspace<T>(
  use: (workspace: Workspace, bare: Tools) => Promise<T>,
  { cwd = process.cwd(), reporter = progressReporter() } = {},
): Promise<T> {
  const repository = await Repository.open(cwd);
  const settings = await loadSettings(new WorkingTree(repository));
  const extraMemory = await openExtraMemory(repository, snapshotFile);
  const parser = new SourceParser();
  try {
    return await withRunner((tools) => {
      const snapshots = snapshotFile(repository.root);
      const runner = withWritings(tools.runner, snapshotFile(repository.root, 'writings'));
      const workspace = { ...tools, runner, repository, settings, parser, extraMemory, snapshots };
      return use(withTuning(workspace, localTunings(repository, tools.onNotice)), tools);
    }, reporter);
  } finally {
    await parser.close();
  }
}

export function snapshotFile(owner: string, folder = 'memory'): SnapshotStore {
  const file = join(homeFolder('cache'), folder, `${digestOf([owner])}.json.gz`);
  return {
    load: () => readFile(file).catch(() => null),
    async save(bytes) {
      // It holds the repository's text, so it is for this user alone.
      await mkdir(dirname(file), { recursive: true, mode: 0o700 });
      await writeFileAtomic(file, Buffer.from(bytes), { fsync: false });
    },
  };
}
