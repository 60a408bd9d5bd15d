import { readFile, writeFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { attempt } from '../shell.ts';
import { findings, fromPypi, withScratch } from '../tools.ts';
import type { Exhibit, Testimony } from '../types.ts';

interface Resource {
  unique_id: string;
  resource_type: string;
  package_name: string;
  name: string;
  original_file_path: string;
  description: string;
  columns?: Record<
    string,
    { name: string; data_type: string | null; constraints: unknown[]; meta: object; tags: string[] }
  >;
}

interface Manifest {
  metadata: { project_name: string };
  nodes: Record<string, Resource>;
  sources: Record<string, Resource>;
  disabled: Record<string, Resource[]>;
}

/** A model's descriptions, where they came from, and the time of the parse. */
const MAY_DIFFER = new Set(['description', 'columns', 'doc_blocks', 'patch_path', 'created_at']);

/** Compares manifests. `dbt parse` opens no connection, so the profile names a socket that is not there. */
export function examineWithDbt({ root }: Exhibit, folder: string): Promise<Testimony> {
  return withScratch(async (scratch) => {
    const output = { type: 'postgres', host: scratch, port: 5432, user: 'u', password: '', dbname: 'd', schema: 's' };
    await writeFile(join(scratch, 'profiles.yml'), JSON.stringify({ judge: { target: 'x', outputs: { x: output } } }));
    const places = ['--profiles-dir', scratch, '--target-path', scratch, '--log-path', scratch];
    const { status, stdout, stderr } = await attempt(
      'python3',
      ['-m', 'dbt.cli.main', 'parse', '--profile=judge', '--no-partial-parse', '--no-use-colors', ...places],
      {
        cwd: join(root, folder),
        env: {
          PYTHONPATH: await fromPypi('dbt-core==1.10.23', 'dbt-postgres==1.9.1'),
          DBT_SEND_ANONYMOUS_USAGE_STATS: 'false',
          DO_NOT_TRACK: '1',
          // The pinned project reads this.
          GCP_PROJECT_ID: 'project',
        },
      },
    );
    if (status !== 0) return { code: {}, errors: [(stdout || stderr).slice(-1000)], documented: [] };

    const { metadata, nodes, sources, disabled }: Manifest = JSON.parse(
      await readFile(join(scratch, 'manifest.json'), 'utf8'),
    );
    const resources = [...Object.values(nodes), ...Object.values(sources), ...Object.values(disabled).flat()];
    const described = resources.filter(({ resource_type, package_name, description, original_file_path }) => {
      return (
        resource_type === 'model' &&
        package_name === metadata.project_name &&
        description &&
        original_file_path.endsWith('.sql')
      );
    });
    return {
      code: Object.fromEntries(resources.map((resource) => [resource.unique_id, withoutDescription(resource)])),
      errors: findings(stdout, /\[WARNING\]: (.*)/),
      documented: await Promise.all(
        described.map(async ({ name, original_file_path }) => {
          const path = posix.join(folder, original_file_path);
          return { path, name, line: lastCodeLine(await readFile(join(root, path), 'utf8')) };
        }),
      ),
    };
  });
}

function withoutDescription(resource: Resource): string {
  const isIgnored = (field: string) =>
    resource.resource_type === 'model' ? MAY_DIFFER.has(field) : field === 'created_at';
  // A column's entry may be added, if it holds only a description. Its tests are resources of their own.
  const columns = Object.values(resource.columns ?? {})
    .map(({ name, data_type, constraints, meta, tags }) =>
      [name, data_type ?? [], constraints, Object.entries(meta), tags].flat(),
    )
    .filter(({ length }) => length > 1);
  return JSON.stringify([Object.entries(resource).filter(([field]) => !isIgnored(field)), columns]);
}

/** A model has no head, so any line of its code stands for it. */
function lastCodeLine(text: string): number {
  return text.split('\n').findLastIndex((line) => /^\s*[\w{)]/.test(line) && !line.includes('{#')) + 1;
}
