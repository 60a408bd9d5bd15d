import { renderInheritTag } from '../../comments/index.ts';
import type { Tree } from '../../git/index.ts';
import type { CodeSymbol, SourceParser } from '../../languages/index.ts';
import type { Conventions } from '../../memory/conventions/index.ts';
import { type Candidate, certain } from '../candidate.ts';
import type { Placed } from '../change/symbol-changes.ts';
import { formatAt, type Insertion, insert } from './place.ts';

/** Points overrides at their parents' comments, where the project does so and the tag is sure to compile. */
export async function inheritTags(
  parser: SourceParser,
  tree: Tree,
  conventions: Conventions,
  overrides: Candidate[],
): Promise<void> {
  const tags: Insertion[] = [];
  for (const candidate of overrides) {
    const { after } = candidate.change;
    const { file, symbol } = after;
    const { inheritTag, format } = conventions.for(file.path, file.language.id);
    if (!inheritTag || !symbol.slot) continue;
    const parent = file.language.importedFrom ? await declaringParent(parser, tree, after) : null;
    const isSure = file.language.importedFrom ? parent !== null : symbol.traits.includes('override');
    const tag = isSure && renderInheritTag(formatAt(symbol.slot, format), symbol.slot.indent, parent);
    if (!tag) continue;
    candidate.summary = certain(tag.text);
    tags.push({ candidate, lines: tag.lines });
  }
  await insert(parser, tags);
}

/** The direct supertype that documents this very function. Naming any other would break the build. */
async function declaringParent(parser: SourceParser, tree: Tree, { file, symbol }: Placed): Promise<string | null> {
  const container = file.parsed.symbols.find(({ qualifiedName }) => qualifiedName === symbol.container);
  // An interface declares a function again in order to say something else of it.
  if (container?.kind === 'interface') return null;
  for (const parent of symbol.supertypes) {
    const declares = (other: CodeSymbol) =>
      other.container === parent && other.doc && other.visibility !== 'private' && shapeOf(other) === shapeOf(symbol);
    // Written as `Library.Parent`, it is not in scope under its bare name.
    if (container?.signature.includes(`.${parent}`)) continue;
    if (file.parsed.symbols.some(declares)) return parent;
    for (const path of file.language.importedFrom?.(parent, file.text, file.parsed) ?? []) {
      // An import may point outside the repository.
      const text = (await tree.paths()).includes(path) ? await tree.read(path) : null;
      const parsed = text === null ? null : await parser.parse(path, text);
      if (parsed && 'symbols' in parsed && parsed.symbols.some(declares)) return parent;
    }
  }
  return null;
}

function shapeOf({ kind, name, parameters }: CodeSymbol): string {
  return JSON.stringify([kind, name, parameters.map(({ type }) => type)]);
}
