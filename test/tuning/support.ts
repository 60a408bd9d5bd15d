import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Request, ScoreTask } from '../../model-runner/protocol.ts';
import { temporaryFolder } from '../support/files.ts';
import { Project } from '../support/project.ts';
import { ScriptedWriter } from '../support/scripted-writer.ts';

const DEEDS = {
  add: 'Put one more {} in the store.',
  drop: 'Forget a {} for good.',
  count: 'Tell how often a {} is held.',
  move: 'Carry each {} to another shelf.',
};
export const OLD = 'book loan seat fare crate dock lamp rope tent sail drum bell coin fork'.split(' ');
export const NEW = 'seed plot vine pear plum kiln loom oven'.split(' ');
export const SETTINGS = { '.github/docwren.yml': 'model: 135m\n' };

export const definition = (name: string, summary?: string, body = name) =>
  `def ${name}(key):\n${summary ? `    """${summary}"""\n` : ''}    return store.${body}(key)\n\n\n`;

export function summaryOf(name: string): string {
  const [verb, noun = ''] = name.split('_');
  return DEEDS[verb as keyof typeof DEEDS]?.replace('{}', noun) ?? 'Do as the store says.';
}

/** A module of four documented functions for each noun. */
export function modules(nouns: string[]): Record<string, string> {
  const text = (noun: string) =>
    Object.keys(DEEDS).map((verb) => definition(`${verb}_${noun}`, summaryOf(`${verb}_${noun}`)));
  return Object.fromEntries(nouns.map((noun) => [`shop/${noun}.py`, text(noun).join('')]));
}

const isWorse = (adapter: string) => readFileSync(adapter).includes('worse adapter');

/** Writes the authors' own words under any adapter but one that says `worse`, and something vague under none. */
export class TunedWriter extends ScriptedWriter {
  constructor() {
    super(({ adapter, name }, field) => {
      if (!adapter || field) return undefined;
      return isWorse(adapter) ? 'Whatever it may be.' : summaryOf(name ?? '');
    });
  }

  /** The authors' words are as likely as it is to write them. */
  override async score(request: Request<ScoreTask>) {
    const logProbability = request.adapter ? (isWorse(request.adapter.name) ? -3 : -1) : -2;
    return (await super.score(request)).map((answer) => ({ ...answer, logProbabilities: [logProbability] }));
  }

  /** The symbols that were written under an adapter. */
  get tuned() {
    return this.tasks.filter(({ adapter }) => adapter).map(({ name }) => name);
  }
}

export function script(body: string, name = 'python', folder = temporaryFolder()): string {
  writeFileSync(join(folder, name), `#!/bin/sh\n${body}\n`);
  chmodSync(join(folder, name), 0o755);
  return join(folder, name);
}

/** Stands in for Python where a test is about what surrounds it. The adapter is these words. */
export const trainerOf = (adapter: string, first = '') =>
  `${first}\necho '{"stage": "training", "done": 8, "total": 8}'; echo '${adapter}' > adapter.safetensors`;

/** 56 old comments, and 32 in two later commits. */
export async function shop(env: Record<string, string>, first: Record<string, string> = {}) {
  const project = await Project.create({ ...SETTINGS, ...modules(OLD), ...first });
  const writer = new TunedWriter();
  await project.serve(writer);
  Object.assign(project.env, env);
  const grow = () => {
    project.commit(modules(NEW.slice(0, 4)));
    project.commit(modules(NEW.slice(4)));
  };
  return { project, writer, grow };
}
