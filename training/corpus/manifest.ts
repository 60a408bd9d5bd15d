import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';
import { UserError } from '../../src/errors.ts';
import { LANGUAGES } from '../../src/languages/index.ts';
import { groupBy } from '../../src/review/index.ts';
import { isPermissive } from './licences.ts';
import { SPLITS } from './row.ts';

const REGISTRIES = ['pypi', 'npm', 'maven', 'go', 'crates', 'debian', 'debian-source'] as const;
const DEFAULT_CAP = 600;

const release = z.strictObject({ registry: z.enum(REGISTRIES), name: z.string(), version: z.string() });

const packageSchema = z.strictObject({
  /** Upstream: `owner/name` on GitHub, or an address without its scheme. */
  repo: z.string(),
  language: z.enum(LANGUAGES.map(({ id }) => id)),
  /** A pinned release, or a folder given from the manifest's own. */
  source: z.union([release, z.strictObject({ path: z.string() })]),
  licence: z.string(),
  /** Where the licence was read, when the package's own files state none: a Maven release has it in its POM. */
  licenceFrom: z.string().optional(),
  /** Of the unpacked files that the builder may read. */
  digest: z.string(),
  /** Patterns as in `.gitignore`. */
  include: z.array(z.string()).optional(),
  exclude: z.array(z.string()).default([]),
});

const projectSchema = packageSchema
  .extend({ split: z.enum(SPLITS), cap: z.int().positive().default(DEFAULT_CAP) })
  .refine(({ split, licence }) => split !== 'train' || isPermissive(licence), {
    error: 'Only a project under a permissive licence may be in `train`',
  });

const dataSetSchema = z.strictObject({
  name: z.string(),
  /** In the data folder. */
  file: z.string(),
  split: z.enum(SPLITS),
  register: z.enum(['statement', 'question']),
  licence: z.string(),
  sample: z.int().positive(),
});

const manifestSchema = z.strictObject({
  version: z.literal(1),
  projects: z.array(projectSchema),
  /** Much-copied code. It gives no rows, and any other project's copy of it is dropped. */
  originals: z.array(packageSchema).default([]),
  dataSets: z.array(dataSetSchema).default([]),
});

export type Package = z.output<typeof packageSchema>;
export type Project = z.output<typeof projectSchema>;
export type DataSet = z.output<typeof dataSetSchema>;
export type Manifest = z.output<typeof manifestSchema>;

export async function readManifest(file: string): Promise<Manifest> {
  const refuse = (problem: string) => new UserError(`${file}: ${problem}`, 'See training/README.md for the format.');
  const value = await readFile(file, 'utf8')
    .then((text) => parse(text))
    .catch(({ message }: Error) => Promise.reject(refuse(message)));
  const { data: manifest, error } = manifestSchema.safeParse(value);
  if (!manifest) throw refuse(`${z.prettifyError(error)}\n`);
  for (const [repo, entries] of groupBy(manifest.projects, ({ repo }) => repo.toLowerCase())) {
    if (entries.length > 1) throw refuse(`${repo} is listed twice, but a project belongs to one split.`);
  }
  for (const { source } of [...manifest.projects, ...manifest.originals]) {
    if ('path' in source) source.path = resolve(dirname(file), source.path);
  }
  return manifest;
}
