import type { Tree } from '../../git/index.ts';
import { type Suggestion, unifiedPatch } from '../../review/index.ts';
import { type Anchor, FileAnchors } from './anchors.ts';

/** A suggestion with the two forms that it can take. */
export interface Placement {
  suggestion: Suggestion;
  /** The file that is edited. For a dbt model, that is not the model's own. */
  path: string;
  /** Null outside the diff. */
  anchor: Anchor | null;
  /** Null when the suggestion has no edit. */
  patch: string | null;
}

/** `patches` are GitHub's, by path. Where two suggestions want one line, the earlier has it. */
export async function placeSuggestions(
  suggestions: Suggestion[],
  head: Tree,
  patches: Map<string, string>,
): Promise<Placement[]> {
  const files = new Map<string, FileAnchors>();
  const placements: Placement[] = [];
  for (const suggestion of suggestions) {
    const { edit, range } = suggestion;
    const path = edit?.path ?? suggestion.path;
    // Unlike `Tree.read`, this keeps a byte order mark, which a patch's context must match.
    const text = (await head.bytes(path))?.toString() ?? null;
    const anchors = files.get(path) ?? new FileAnchors(text ?? '', patches.get(path) ?? '');
    files.set(path, anchors);
    const anchor = edit ? anchors.forEdit(edit, path === suggestion.path ? range : null) : anchors.forRemark(range);
    placements.push({ suggestion, path, anchor, patch: edit && unifiedPatch(path, text, [edit]) });
  }
  return placements;
}
