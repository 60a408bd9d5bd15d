import type { Repository } from './repository.ts';
import { fields } from './run-git.ts';

/** Each path's attributes that have a value: `set`, `unset` or text. */
export type Attributes = Map<string, Record<string, string>>;

type Ask = (paths: string[], names: string[]) => Promise<Attributes>;

const FEW_QUESTIONS = 2;

/** Asks git about just the paths in hand while the questions are few, and then once about every path. */
export function sparingly(ask: Ask, allPaths: () => Promise<string[]>): Ask {
  const everything = new Map<string, Promise<{ asked: Set<string>; answers: Attributes }>>();
  const askAll = async (paths: string[], names: string[]) => {
    const asked = new Set([...paths, ...(await allPaths())]);
    return { asked, answers: await ask([...asked], names) };
  };
  let questions = 0;
  return async (paths, names) => {
    if (paths.length === 0) return new Map();
    if (++questions <= FEW_QUESTIONS) return ask(paths, names);
    const all = everything.get(names.join()) ?? askAll(paths, names);
    everything.set(names.join(), all);
    const { asked, answers } = await all;
    if (!paths.every((path) => asked.has(path))) return ask(paths, names);
    return new Map(paths.filter((path) => answers.has(path)).map((path) => [path, answers.get(path) ?? {}]));
  };
}

export async function checkAttributes(
  repository: Repository,
  paths: string[],
  args: string[],
  env: Record<string, string> = {},
): Promise<Attributes> {
  const input = paths.map((path) => `${path}\0`).join('');
  const output = fields(await repository.git(['check-attr', '-z', '--stdin', ...args], { env, input }));
  const attributes: Attributes = new Map();
  for (let at = 0; at < output.length; at += 3) {
    const [path = '', name = '', value = ''] = output.slice(at, at + 3);
    if (value !== 'unspecified') attributes.set(path, { ...attributes.get(path), [name]: value });
  }
  return attributes;
}
