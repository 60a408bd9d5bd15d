import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isMap, isScalar, isSeq, stringify } from 'yaml';
import { defuseJinja } from '../../../comments/index.ts';
import type { Tree } from '../../../git/index.ts';
import type { SidecarRequest } from '../../language.ts';
import type { Edit } from '../../symbol.ts';
import { projectOf } from './project.ts';
import { fieldOf, type ModelEntry, modelsIn, type PropertiesFile, readYaml } from './properties.ts';

interface Model {
  name: string;
  description: string;
}

/**
 * For each model, the edit that puts its description into YAML, or null when none is sure. The edits are independent:
 * any of them may be applied without the others. That is why each model with nowhere to go gets a file of its own.
 */
export async function descriptionEdits(tree: Tree, requests: SidecarRequest[]): Promise<(Edit | null)[]> {
  const taken = new Set((await tree.paths()).map((path) => path.toLowerCase()));
  const served = new Set<ModelEntry | string>();
  const edits: (Edit | null)[] = [];
  for (const { path, symbol, summary } of requests) {
    const project = await projectOf(path, tree);
    const properties = project?.roleOf(path) === 'model' ? await project.properties() : null;
    const entry = properties?.entries.get(symbol.name);
    const description = defuseJinja(summary.replace(/[\s\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}]+/gu, ' ').trim());
    const model = { name: symbol.name, description };
    // The versions of a model share one entry.
    if (!properties || !description || served.has(entry ?? path)) edits.push(null);
    else if (entry) edits.push(describeEntry(entry, description));
    else edits.push(properties.complete ? addEntry(posix.dirname(path), model, properties.files, taken) : null);
    served.add(entry ?? path);
  }
  return edits;
}

function describeEntry(entry: ModelEntry, description: string): Edit | null {
  const { file, index } = entry;
  const edit = entry.description ? null : descriptionLine(entry, scalar(description, file));
  if (!edit) return null;
  const models = modelsIn(file.yaml.value);
  const described = { ...(models[index] as object), description };
  return provenInItem(entry, edit, described) ?? proven(file, edit, models.with(index, described));
}

/** Fills an empty `description:`, or else adds one below the name. */
function descriptionLine({ file, index }: ModelEntry, value: string): Edit | null {
  const item = file.items[index];
  const empty = fieldOf(item, 'description');
  const field = empty ?? fieldOf(item, 'name');
  if (!field || !isMap(item) || item.flow) return null;
  const { startLine, endLine } = file.rangeOf(field);
  const { column } = file.placeOf(field.key);
  const last = file.lines[endLine - 1] ?? '';
  const ending = /\r?\n$/.exec(last)?.[0] ?? '';
  if (empty) {
    const comment = /[ \t]{1,80}#[^\r\n]*/.exec(last)?.[0] ?? '';
    const text = `${last.slice(0, column)}description: ${value}${comment}${ending}`;
    return startLine === endLine ? { path: file.path, line: endLine, deleteLines: 1, text } : null;
  }
  const added = `${' '.repeat(column)}description: ${value}`;
  if (ending) return { path: file.path, line: endLine + 1, deleteLines: 0, text: added + ending };
  return { path: file.path, line: endLine, deleteLines: 1, text: last + endingOf(file) + added };
}

function addEntry(folder: string, model: Model, files: PropertiesFile[], taken: Set<string>): Edit | null {
  const listing = files.filter(({ entries }) => entries.length > 0);
  const beside = listing.filter(({ path }) => posix.dirname(path) === folder);
  const shared = beside.filter((file) => !isAboutOneModel(file)).sort((a, b) => b.entries.length - a.entries.length)[0];
  const listed = shared && addToList(shared, model);
  if (listed) return listed;

  const example = beside[0] ?? listing[0];
  const extension = example ? posix.extname(example.path) : '.yml';
  const path = [extension, `.model${extension}`]
    .map((end) => posix.join(folder, model.name + end))
    .find((option) => !taken.has(option.toLowerCase()));
  const text = joinLines(['version: 2', '', 'models:', ...itemLines(model, 2, 4, example)], example);
  const isRight = isDeepStrictEqual(readYaml(text)?.value, { version: 2, models: [model] });
  return path && isRight ? { path, line: 1, deleteLines: 0, text } : null;
}

function isAboutOneModel({ path, entries }: PropertiesFile): boolean {
  return entries.length === 1 && posix.parse(path).name.replace(/^_+|\.model$/g, '') === entries[0]?.name;
}

/** Adds an item at the end of `models:`, or at its start where the end could clash with another edit. */
function addToList(file: PropertiesFile, model: Model): Edit | null {
  const { path, models, items, entries, lines } = file;
  if (!models || !isSeq(models.value) || models.value.flow) return null;
  const { startLine, endLine } = file.rangeOf(models);
  const dash = file.placeOf(models.value).column;
  const item = itemLines(model, dash, Math.max(dash + 2, file.placeOf(items[0]).column), file);
  const gap = lines[file.placeOf(items.at(-1)).line - 2]?.trim() === '' ? [''] : [];
  const insertion = (line: number, added: string[]) => ({ path, line, deleteLines: 0, text: joinLines(added, file) });

  const existing = modelsIn(file.yaml.value);
  const last = entries.at(-1);
  const endIsFree = lines[endLine - 1]?.endsWith('\n') && (!last || descriptionLine(last, '')?.line !== endLine + 1);
  const appended = endIsFree && proven(file, insertion(endLine + 1, [...gap, ...item]), [...existing, model]);
  return appended || proven(file, insertion(startLine + 1, [...item, ...gap]), [model, ...existing]);
}

function itemLines({ name, description }: Model, dash: number, keys: number, example?: PropertiesFile): string[] {
  return [
    `${`${' '.repeat(dash)}-`.padEnd(keys)}name: ${scalar(name)}`,
    `${' '.repeat(keys)}description: ${scalar(description, example)}`,
  ];
}

/** The edit, if the file then holds exactly `models` and is otherwise as it was. */
function proven(file: PropertiesFile, edit: Edit, models: unknown[]): Edit | null {
  const edited = readYaml(file.lines.toSpliced(edit.line - 1, edit.deleteLines, edit.text).join(''));
  return isDeepStrictEqual(edited?.value, { ...(file.yaml.value as object), models }) ? edit : null;
}

/** The same proof from one item's lines alone, so that describing a file's every model costs two readings of it. */
function provenInItem({ file, index }: ModelEntry, edit: Edit, expected: object): Edit | null {
  const [item, next] = [file.items[index], file.items[index + 1]];
  // Other items may be copies of one that has an anchor.
  if (!next || item?.anchor || file.models?.value?.anchor) return null;
  const first = file.placeOf(item).line;
  const lines = file.lines.slice(first - 1, file.placeOf(next).line - 1);
  const edited = readYaml(lines.toSpliced(edit.line - first, edit.deleteLines, edit.text).join(''));
  return isDeepStrictEqual(edited?.value, [expected]) ? edit : null;
}

/** `text` on one line, in the quotes of the example's first description, or in none if it needs none. */
function scalar(text: string, example?: PropertiesFile): string {
  const described = example?.entries.find(({ description }) => description && !description.startsWith('{{'));
  const node = described && fieldOf(example?.items[described.index], 'description')?.value;
  const quotes = isScalar(node) && (node.type === 'QUOTE_SINGLE' || node.type === 'QUOTE_DOUBLE') ? node.type : null;
  // To dbt's parser, a lone `=` or `<<` is no string.
  const defaultStringType = quotes ?? (/^[\p{L}_]/u.test(text) ? 'PLAIN' : 'QUOTE_DOUBLE');
  return stringify(text, { version: '1.1', lineWidth: 0, blockQuote: false, defaultStringType }).trimEnd();
}

function joinLines(lines: string[], example: PropertiesFile | undefined): string {
  return lines.map((line) => line + endingOf(example)).join('');
}

function endingOf(file: PropertiesFile | undefined): string {
  return file?.lines[0]?.endsWith('\r\n') ? '\r\n' : '\n';
}
