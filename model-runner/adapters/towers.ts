import { createRequire } from 'node:module';
import type { Tuning } from '../inference/runtime.ts';
import type { EmbedRequest } from '../protocol.ts';
import { readWeights } from './adapter-file.ts';

type Role = EmbedRequest['role'];

/** The encoder graph's inputs, for each of the texts that it reads. */
export type Towers = Record<Role, Tuning>;

/** A low-rank pair among the graph's inputs, with its name in a file for each role. */
export type TowerPart = { name: string; inputs: number; outputs: number } & Record<Role, string>;

/** Raise it when the tokens of a text change: towers fit only those that they were trained on. */
export const TOWER_INPUT_VERSION = 1;

export function shippedTowers(): string {
  return createRequire(import.meta.url).resolve('#root/model-runner/trained/towers.safetensors');
}

/** With no file, both towers are the encoder as it was published. */
export async function readTowers(path: string | null, base: string, parts: TowerPart[]): Promise<Towers> {
  const pairs = (role: Role, held: Tuning) =>
    parts.flatMap(({ name, inputs, outputs, [role]: stored }) => {
      const rank = held[`${stored}.up`]?.dims[0] ?? 0;
      return [
        { input: `${name}.down`, stored: `${stored}.down`, dims: [inputs, rank] },
        { input: `${name}.up`, stored: `${stored}.up`, dims: [rank, outputs] },
      ];
    });
  const layoutOf = (held: Tuning) =>
    Object.fromEntries([...pairs('code', held), ...pairs('summary', held)].map(({ stored, dims }) => [stored, dims]));
  const held = path ? await readWeights(path, { base, promptVersion: TOWER_INPUT_VERSION }, layoutOf) : {};
  const tower = (role: Role) =>
    Object.fromEntries(
      pairs(role, held).map(({ input, stored, dims }) => [input, held[stored] ?? { values: new Float32Array(), dims }]),
    );
  return { code: tower('code'), summary: tower('summary') };
}
