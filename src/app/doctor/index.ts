// `docwren doctor`: finds what would keep the service from working, and says how to mend it.
import { examine, type Finding } from './finding.ts';
import { examineGitHub } from './github.ts';
import { database, device, git, models } from './machine.ts';

export type { Finding } from './finding.ts';

/** Checks all that `serve` needs, and changes nothing on GitHub or in the database. */
export async function examineAll(
  env: NodeJS.ProcessEnv,
  { home, cache }: { home: string; cache: string },
): Promise<Finding[]> {
  return [
    ...(await examineGitHub(env, home)),
    await examine('git', git),
    await examine('database', () => database(env, home)),
    await examine('device', () => device(env, cache)),
    await examine('models', () => models(env, cache)),
  ];
}
