import { afterAll } from 'vitest';
import { settingsSchema } from '../../src/config/schema.ts';
import { type Attributes, Tree } from '../../src/git/index.ts';
import { type CodeSymbol, LANGUAGES, languageOf, type ParsedFile, SourceParser } from '../../src/languages/index.ts';
import { countComments, learnConventions } from '../../src/memory/conventions/index.ts';

const parser = new SourceParser();
afterAll(() => parser.close());

class MemoryTree extends Tree {
  constructor(private readonly files: Record<string, string>) {
    super();
  }
  paths = async () => Object.keys(this.files);
  size = async (path: string) => this.files[path]?.length ?? null;
  bytes = async (path: string) => Buffer.from(this.files[path] ?? '');
  attributes = async (): Promise<Attributes> => new Map();
}

const parse = async (path: string, text: string) => (await parser.parse(path, text)) as ParsedFile;

export const symbolIn = async (path: string, text: string) => (await parse(path, text)).symbols.at(-1) as CodeSymbol;

/** Learns from files by path, with counts passed through JSON as the cache passes them. */
export async function learn(texts: Record<string, string>, settings: object = {}) {
  const sources = Object.entries(texts).filter(([path]) => languageOf(path));
  const parsed = await Promise.all(sources.map(([path, text]) => parse(path, text)));
  const catalogue = Object.fromEntries(LANGUAGES.map(({ id, styles }) => [id, styles]));
  return learnConventions({
    files: parsed.map((file) => ({ ...file, counts: JSON.parse(JSON.stringify(countComments(file))) })),
    tree: new MemoryTree(texts),
    settings: settingsSchema(catalogue).parse(settings),
  });
}

export const times = (count: number, make: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => make(index)).join('\n');

export const pythonFunction = (name: string, docstring?: string) =>
  `def ${name}(size):\n${docstring ? `    """${docstring}"""\n` : ''}    rows = load(size)\n    rows.sort()\n    return rows\n`;

export const pythonFile = (count: number, docstring?: string) =>
  times(count, (index) => pythonFunction(`f${index}`, docstring));

export const GOOGLE = 'Loads the rows.\n\n    Args:\n      size: how many\n    ';
export const NUMPY = 'Load the rows.\n\n    Parameters\n    ----------\n    size : int\n        How many.\n    ';
