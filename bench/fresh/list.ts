import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';
import { UserError } from '../../src/errors.ts';
import { Repository } from '../../src/git/index.ts';
import { LANGUAGES } from '../../src/languages/index.ts';

const repo = z.string().regex(/^[\w.-]+\/[\w.-]+$/);
const commit = z.string().regex(/^[0-9a-f]{40}$/);
const language = z.enum(LANGUAGES.map(({ id }) => id));
const listedSchema = z.object({ repo, commit, path: z.string(), symbol: z.string(), doc: z.tuple([z.int(), z.int()]) });
const projectSchema = z.object({ repo, commit, language, each: z.int().min(1).optional() });

/** A symbol that a commit added with a comment. `doc` is that comment's first and last line, in whichever file. */
export type Listed = z.output<typeof listedSchema>;
/** A history to mine, up to `commit`. `each` is how many symbols to take, where that differs from the rest. */
export type Project = z.output<typeof projectSchema>;

export function readList(file: string): Listed[] {
  return readFileSync(file, 'utf8')
    .split('\n')
    .flatMap((line, index) => (line.trim() ? checked(listedSchema, line, `${file}, line ${index + 1}`) : []));
}

export function readProjects(file: string): Project[] {
  return checked(z.array(projectSchema), readFileSync(file, 'utf8'), file);
}

/** JSON is YAML too. */
function checked<T>(schema: z.ZodType<T>, text: string, place: string): T {
  try {
    return schema.parse(parse(text));
  } catch (cause) {
    const problem = cause instanceof z.ZodError ? z.prettifyError(cause) : (cause as Error).message;
    throw new UserError(`${place}: ${problem}.`, 'The files in bench/fresh show the form.', { cause });
  }
}

/** A project's clone, which must hold these commits with their history. */
export async function cloneIn(clones: string, repo: string, commits: string[]): Promise<Repository> {
  const folder = join(clones, repo.replace('/', '+'));
  const remedy = `Run \`git clone https://github.com/${repo} ${folder}\`.`;
  if (!existsSync(folder)) throw new UserError(`There is no clone of ${repo}.`, remedy);
  const clone = await Repository.open(folder);
  if (await clone.isShallow()) throw new UserError(`${folder} is shallow.`, 'Run `git fetch --unshallow` there.');
  for (const commit of new Set(commits)) {
    if (!(await clone.resolve(commit))) throw new UserError(`${folder} lacks ${commit}.`, 'Run `git fetch` there.');
  }
  return clone;
}
