import { SettingsError } from '../config/index.ts';
import { isSafeBranch } from '../github/index.ts';
import { Memory } from '../memory/index.ts';
import type { Result } from './job.ts';
import type { Visit } from './visit.ts';

/** Brings the memory up to the default branch. It is keyed by blob, so rewritten history needs no special care. */
export async function indexRepository(visit: Visit, { preparesModels = false } = {}): Promise<Result> {
  const { defaultBranch } = visit.access.repository;
  if (!isSafeBranch(defaultBranch)) return { outcome: 'unsafe-name' };
  const repository = await visit.fetch(null);
  const commit = await repository.resolve(`refs/heads/${defaultBranch}`);
  if (commit === null) return { outcome: 'indexed', parsed: 0 };
  const workspace = await visit.workspace(repository, commit);
  if (workspace instanceof SettingsError) return { outcome: 'bad-settings' };
  const memory = await Memory.index(workspace, commit);
  if (preparesModels) {
    await workspace.model.describe();
    // The index loads no encoder when it finds no new comment.
    await workspace.model.embed({ role: 'code', texts: [defaultBranch] });
  }
  return { outcome: 'indexed', parsed: memory.parsed };
}
