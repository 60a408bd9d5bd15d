// Reads a doc comment of any style into its summary and entries, with their places in the text.
import type { DocComment, StyleId } from '../types.ts';
import { cutIntoBlocks } from './blocks.ts';
import { contentOf } from './content.ts';
import { readGoogle, readNumpy } from './docstring-sections.ts';
import { type Body, unframe } from './frame.ts';
import { readHeadedSections } from './markdown-sections.ts';
import type { Mark, Reader } from './marks.ts';
import { readSphinx } from './sphinx.ts';
import { readTags } from './tags.ts';
import { readXml } from './xml.ts';

const readProse: Reader = () => ({ marks: [], evidence: 0 });

const READERS: Record<StyleId, Reader> = {
  google: readGoogle,
  numpy: readNumpy,
  sphinx: readSphinx,
  pep257: readProse,
  jsdoc: readTags,
  tsdoc: readTags,
  javadoc: readTags,
  godoc: readProse,
  rustdoc: readHeadedSections,
  doxygen: readTags,
  xmldoc: readXml,
  phpdoc: readTags,
  yard: readTags,
  rdoc: readHeadedSections,
  kdoc: readTags,
  natspec: readTags,
  sql: readTags,
  dbt: readProse,
};

const INHERITS = /[@\\](?:inheritdoc|copydoc)\b|<inheritdoc\b|\(see [\w:#.?!=]{1,200}\)/i;

/** Takes a comment apart, in whichever of a language's `styles` it shows most signs of. */
export function readComment(text: string, styles: readonly StyleId[]): DocComment {
  const isDescription = styles.includes('dbt') && !(styles.includes('sql') && /^(?:--|\/\*|#)/.test(text));
  const body = unframe(text, isDescription);
  const candidates: readonly StyleId[] = isDescription || !styles.length ? ['dbt'] : styles;
  const best = candidates
    .map((style) => ({ style, ...READERS[style](body, style) }))
    .reduce((leader, next) => (next.evidence > leader.evidence ? next : leader));

  const marks = completed(best.marks, body);
  const content = contentOf(body.text, marks, best.style);
  const borrows = INHERITS.test(body.text);
  return {
    blocks: cutIntoBlocks(text, body, marks),
    content,
    style: best.evidence ? best.style : null,
    borrows,
    inherits: borrows && content.summary === '',
    opener: body.opener,
  };
}

/** Adds the untagged text at the top, and ends each block's prose where the next block begins. */
function completed(marks: Mark[], body: Body): Mark[] {
  const start = body.lines.find((line) => line.text)?.start;
  const hasLead = start !== undefined && start < (marks[0]?.start ?? Number.POSITIVE_INFINITY);
  const all: Mark[] = hasLead ? [{ kind: 'description', start, prose: { start } }, ...marks] : marks;
  return all.map((mark, index) => ({
    ...mark,
    prose: mark.prose && { start: mark.prose.start, end: mark.prose.end ?? all[index + 1]?.start },
  }));
}
