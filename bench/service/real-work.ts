import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ModelId } from '../../model-runner/protocol.ts';
import type { Fleet } from '../../test/app/endurance/fleet.ts';
import { idle } from '../../test/app/process.ts';
import { preparedModels } from '../speed/models.ts';

/** GitHub's own pace, but for the wait after a push. */
const REAL_PACE = { DOCWREN_RETRY_SECONDS: '60' };

function sources(folder: string): [string, string][] {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) => path.endsWith('.ts'));
  return paths.sort().map((path) => [join(folder, path), readFileSync(join(folder, path), 'utf8')]);
}

/**
 * Starts the service with the real model, on a repository of docwren's own `src/jobs` and `src/store`. Each change adds
 * three files of `src/github`, `src/app` or `src/memory` without their doc comments.
 */
export async function realWork(fleet: Fleet, model: ModelId) {
  const service = await fleet.serve('all', { ...REAL_PACE, ...(await preparedModels(model)) });
  await idle(service.url);
  const files = Object.fromEntries(['src/jobs', 'src/store'].flatMap(sources));
  const repository = fleet.github.createRepository({ ...files, '.github/docwren.yml': `model: ${model}\n` });
  const bare = ['src/github', 'src/app', 'src/memory']
    .flatMap(sources)
    .map(([path, text]) => [path, text.replace(/^ *\/\*\*.*?\*\/\n/gms, '')] as const);
  const openPull = () => repository.openPull(Object.fromEntries(bare.splice(0, 3)));
  return { service, repository, openPull };
}
