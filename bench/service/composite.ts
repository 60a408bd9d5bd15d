// Takes the steps of action.yml as a workflow's runner would, with a folder in place of the Actions cache.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { parse } from 'yaml';
import { run } from '../languages/shell.ts';
import { endedSeconds, residentMb } from '../speed/proc.ts';

type Values = Record<string, string>;

interface Step {
  id?: string;
  if?: string;
  uses?: string;
  with?: Values;
  run?: string;
  'working-directory'?: string;
  env?: Values;
}

export interface Workflow {
  /** By their names in expressions, as `runner.temp`. Each step's outputs are added. */
  values: Values;
  env: NodeJS.ProcessEnv;
  cache: ActionsCache;
}

/** Entries are hard links, so the time that GitHub takes to move them is in no figure. */
export class ActionsCache {
  readonly #entries = new Map<string, string>();

  constructor(private readonly folder: string) {}

  async save({ key = '', path = '' }: Values): Promise<Values> {
    const entry = join(await mkdtemp(join(this.folder, 'entry-')), 'files');
    await run('cp', ['-al', path, entry]);
    this.#entries.set(key, entry);
    return {};
  }

  /** The key itself, or else the newest that begins with the restore key. */
  async restore({ key = '', path = '', 'restore-keys': start }: Values): Promise<Values> {
    const newest = [...this.#entries.keys()].findLast((each) => each.startsWith(start ?? key));
    const matched = this.#entries.has(key) ? key : newest;
    if (!matched) return { 'cache-primary-key': key };
    await mkdir(dirname(path), { recursive: true });
    await run('cp', ['-al', this.#entries.get(matched) as string, path]);
    return { 'cache-primary-key': key, 'cache-matched-key': matched, 'cache-hit': String(matched === key) };
  }

  async sizesMb(): Promise<Record<string, number>> {
    const sizes: Record<string, number> = {};
    for (const [key, entry] of this.#entries) {
      sizes[key] = Number.parseInt(await run('du', ['-s', '--block-size=MB', entry]), 10);
    }
    return sizes;
  }
}

/** Returns what each script that ran cost. This machine's Node stands in for setup-node's. */
export async function takeSteps({ values, env, cache }: Workflow) {
  const steps: Step[] = parse(await readFile('action.yml', 'utf8')).runs.steps;
  const filled = (text: string) => text.replace(/\$\{\{(.*?)\}\}/g, (_, inner) => String(evaluate(inner, values)));
  const allFilled = (texts: Values = {}) =>
    Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, filled(text)]));
  const costs: Record<string, Awaited<ReturnType<typeof runScript>>> = {};
  for (const { id = '', uses, ...step } of steps) {
    if (step.if && !evaluate(step.if, values)) continue;
    let outputs: Values = {};
    if (step.run) {
      const GITHUB_OUTPUT = join(values['runner.temp'] as string, `output-${id}`);
      await writeFile(GITHUB_OUTPUT, '');
      const folder = filled(step['working-directory'] ?? '.');
      costs[id] = await runScript(filled(step.run), folder, { ...env, ...allFilled(step.env), GITHUB_OUTPUT });
      const lines = (await readFile(GITHUB_OUTPUT, 'utf8')).matchAll(/^(\w+)=(.*)$/gm);
      outputs = Object.fromEntries([...lines].map(([, ...pair]) => pair));
    } else if (uses?.startsWith('actions/cache/restore@')) outputs = await cache.restore(allFilled(step.with));
    else if (uses?.startsWith('actions/cache/save@')) outputs = await cache.save(allFilled(step.with));
    else if (!uses?.startsWith('actions/setup-node@')) throw new Error(`Nothing stands in for ${uses}.`);
    for (const [name, value] of Object.entries(outputs)) values[`steps.${id}.outputs.${name}`] = value;
  }
  return costs;
}

/** With its names replaced by their values, an expression of action.yml is also one of JavaScript. */
function evaluate(expression: string, values: Values): unknown {
  const names = /\b(?:steps|runner|github|inputs)(?:\.[\w-]+)+/g;
  const code = expression.replace(names, (name) => JSON.stringify(values[name] ?? ''));
  return runInNewContext(code, { endsWith: (text: string, end: string) => text.endsWith(end) });
}

async function runScript(script: string, cwd: string, env: NodeJS.ProcessEnv) {
  const [start, before] = [performance.now(), endedSeconds()];
  const shell = spawn('bash', ['-eo', 'pipefail', '-c', script], { cwd, env, stdio: ['ignore', 2, 2] });
  let peakMb = 0;
  const sampler = setInterval(() => (peakMb = Math.max(peakMb, residentMb(shell.pid))), 100);
  const [code] = await once(shell, 'close').finally(() => clearInterval(sampler));
  if (code !== 0) throw new Error(`This step failed:\n${script}`);
  return {
    wall: Math.round((performance.now() - start) / 1000),
    processor: Math.round(endedSeconds() - before),
    peakMb,
  };
}
