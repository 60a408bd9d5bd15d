import { existsSync, readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';
import { UserError } from '../../src/errors.ts';
import { Repository } from '../../src/git/index.ts';
import { digestOf } from '../../src/languages/identity.ts';
import { CACHE, cached } from '../languages/cache.ts';
import { run } from '../languages/shell.ts';

const manifestSchema = z.object({
  version: z.literal(1),
  projects: z.array(
    z.strictObject({
      repo: z.string(),
      stands_for: z.string(),
      head: z.string(),
      sources: z.array(z.string()),
      /** Which commits stand for pull requests: the main line's, or all where that line takes only whole releases. */
      walk: z.enum(['first-parent', 'all']).default('first-parent'),
    }),
  ),
});

export type Project = z.output<typeof manifestSchema>['projects'][number];

/** A commit that grows the sources by less seldom holds a new symbol. */
const MIN_LINES_GAINED = 10;
/** One that brings more is an import or a reorganisation, which nobody reviews line by line. */
const MAX_LINES_GAINED = 1000;

export function readProjects(): Project[] {
  return manifestSchema.parse(parse(readFileSync(new URL('projects.yaml', import.meta.url), 'utf8'))).projects;
}

/** A bare clone in the benchmarks' cache. Any clone that already stands there is used. */
export async function cloneOf({ repo, head }: Project): Promise<Repository> {
  const folder = join(CACHE, 'clones', `${repo}.git`);
  if (!existsSync(folder)) await run('git', ['clone', '--bare', '--quiet', `https://github.com/${repo}`, folder]);
  const clone = await Repository.open(folder);
  if (!(await clone.resolve(head))) throw new UserError(`${folder} lacks ${head}.`, 'Delete it, to clone it again.');
  return clone;
}

/** The commits that can be replayed, newest first. Git alone chooses them, so no change to docwren alters a round. */
export async function replayableCommits(clone: Repository, { head, sources, walk }: Project): Promise<string[]> {
  const line = walk === 'first-parent' ? ['--first-parent', '-m'] : ['--no-merges'];
  const args = [
    'log',
    ...line,
    '--min-parents=1',
    '--find-renames',
    '--numstat',
    '--format=%x00%H',
    head,
    '--',
    ...sources,
  ];
  const folder = await cached(`replay-log-${digestOf(args)}`, async (folder) =>
    writeFile(join(folder, 'log'), await run('git', args, { cwd: clone.root })),
  );
  return readFileSync(join(folder, 'log'), 'utf8')
    .split('\0')
    .flatMap((entry) => {
      const gains = [...entry.matchAll(/^(\d+)\t(\d+)\t/gm)].map(
        ([, added, removed]) => Number(added) - Number(removed),
      );
      const gained = gains.reduce((sum, gain) => sum + Math.max(0, gain), 0);
      return gained >= MIN_LINES_GAINED && gained <= MAX_LINES_GAINED ? entry.split('\n', 1) : [];
    });
}
