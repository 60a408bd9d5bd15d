import { posix } from 'node:path';
import type { Tree } from '../../../git/index.ts';
import type { CodeSymbol, ParsedFile, SourceComment } from '../../symbol.ts';
import { type DbtProject, DOC_CALL, projectOf } from './project.ts';
import { fieldOf, type ModelEntry } from './properties.ts';

/** Turns a dbt model's query into a `model` that is documented in YAML. Files outside dbt projects stay as they are. */
export async function attachDescriptions(file: ParsedFile, tree: Tree): Promise<ParsedFile> {
  const project = await projectOf(file.path, tree);
  const role = project?.roleOf(file.path);
  if (!project || role === 'other') return file;
  const name = posix.parse(file.path).name;
  const query = file.symbols.find((symbol) => symbol.kind === 'query' && symbol.name === name);
  if (role === 'support' || !query) return { ...file, symbols: [], unread: [], schemaEffects: [] };

  const entry = (await project.properties()).entries.get(name);
  const doc = entry?.description ? await descriptionOf(entry, project) : null;
  // dbt does not read a comment in the SQL, so one there does not stand for a description.
  const traits = query.traits.filter((trait) => trait !== 'commented');
  const model: CodeSymbol = { ...query, kind: 'model', parameters: [], traits, doc, slot: null };
  return { ...file, symbols: [model], schemaEffects: [] };
}

async function descriptionOf({ file, index, description }: ModelEntry, project: DbtProject): Promise<SourceComment> {
  const [call, name = ''] = [...description.matchAll(DOC_CALL)][0] ?? [];
  const block = call === description ? await project.docBlock(name) : undefined;
  if (block?.text) return block;
  const text = await project.rendered(description);
  // A description that comes from an anchor has no field of its own.
  const field = fieldOf(file.items[index], 'description') ?? fieldOf(file.items[index], 'name') ?? file.models;
  return { path: file.path, text, ...(field ? file.rangeOf(field) : { startLine: 1, endLine: 1 }) };
}
