import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument } from 'yaml';
import type { z } from 'zod';
import { type Settings, type StyleCatalogue, settingsSchema } from './schema.ts';
import { SettingsError } from './settings-error.ts';

export function parseSettings(text: string, catalogue: StyleCatalogue): Settings {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const lineAt = (offset: number | undefined) => (offset === undefined ? null : lineCounter.linePos(offset).line);
  const [syntax] = document.errors;
  if (syntax) throw new SettingsError(lineAt(syntax.pos[0]), `not valid YAML: ${syntax.message}`);

  const parsed = settingsSchema(catalogue).safeParse(plainValue(document) ?? {});
  if (parsed.success) return parsed.data;
  const issue = parsed.error.issues[0] as z.core.$ZodIssue;
  const unknown = issue.code === 'unrecognized_keys';
  const path = unknown ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
  const key = path.join('.');
  const problem = unknown ? `unknown key "${key}"` : `${key ? `"${key}": ` : ''}${issue.message}`;
  throw new SettingsError(lineAt(offsetOf(document, path)), problem);
}

function plainValue(document: Document): unknown {
  try {
    // A key left empty, as when all of its items are commented out, keeps its default.
    return document.toJS({ reviver: (_key, value) => value ?? undefined });
  } catch (error) {
    // A glob such as *.py, unquoted, reads as an alias.
    throw new SettingsError(null, `not valid YAML: ${(error as Error).message}`, 'Quote values that start with "*".');
  }
}

function offsetOf(document: Document, path: PropertyKey[]): number | undefined {
  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? (parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key ?? parent)
    : document.getIn(path, true);
  return isNode(node) ? node.range?.[0] : undefined;
}
