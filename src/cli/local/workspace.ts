import { existsSync } from 'node:fs';
import { Repository, WorkingTree } from '../../git/index.ts';
import { SourceParser } from '../../languages/index.ts';
import { openModel, withCache } from '../../model/index.ts';
import type { Workspace } from '../../review/index.ts';
import { progressReporter } from '../terminal/progress.ts';
import { openExtraMemory } from './extra-memory.ts';
import { type Tools, withRunner } from './model.ts';
import { type Overrides, settingsOf } from './settings.ts';
import { ledgerFile, snapshotFile } from './stored-files.ts';

interface Options extends Overrides {
  cwd?: string;
  reporter?: ReturnType<typeof progressReporter>;
  startsEarly?: boolean;
}

/** Lends the repository around a folder, with the adapter that was tuned on it. */
export function withWorkspace<T>(
  use: (workspace: Workspace, bare: Tools) => Promise<T>,
  { cwd = process.cwd(), reporter = progressReporter(), startsEarly = false, ...overrides }: Options = {},
): Promise<T> {
  const lend = async (tools: Tools) => {
    const repository = await Repository.open(cwd);
    const settings = await settingsOf(new WorkingTree(repository), overrides);
    const extraMemory = await openExtraMemory(repository, snapshotFile);
    const snapshots = snapshotFile(repository.root);
    const { runner, onNotice, onProgress } = tools;
    const answers = snapshotFile(repository.root, 'writings');
    const model = withCache(openModel(runner, { model: settings.model, onNotice }), answers);
    const parser = new SourceParser();
    const workspace = { onNotice, onProgress, model, repository, settings, parser, extraMemory, snapshots };
    try {
      return await use(await withOwnAdapter(workspace, tools), tools);
    } finally {
      await parser.close();
    }
  };
  return withRunner(lend, { reporter, startsEarly });
}

/** A clone that was never tuned is spared the loading of that code. */
async function withOwnAdapter(workspace: Workspace, { onNotice }: Tools): Promise<Workspace> {
  const { repository } = workspace;
  if (!existsSync(ledgerFile(repository.root))) return workspace;
  const { withTuning } = await import('../../tuning/in-use.ts');
  const { localTunings } = await import('./tunings.ts');
  return withTuning(workspace, localTunings(repository, onNotice));
}
