import type { BlockKind } from '../types.ts';
import type { Mark, Reader } from './marks.ts';

const KINDS: Record<string, BlockKind> = {
  summary: 'description',
  param: 'parameter',
  typeparam: 'typeParameter',
  returns: 'return',
  exception: 'throw',
};

const ELEMENT =
  /<(\/?)(summary|param|typeparam|returns|exception|remarks|example|value|seealso|inheritdoc|include)(?=[\s/>])([^<>]*)>/g;

/** Reads the top-level elements of a C# documentation comment. */
export const readXml: Reader = ({ text }) => {
  const marks: Mark[] = [];
  let open: { name: string; prose: NonNullable<Mark['prose']> } | null = null;
  for (const { 0: whole, 1: closes, 2: name = '', 3: attributes = '', index } of text.matchAll(ELEMENT)) {
    const kind = KINDS[name] ?? 'other';
    if (closes) {
      if (open?.name !== name) continue;
      open.prose.end = index;
      open = null;
    } else if (!open || kind !== 'other') {
      const tag = { start: index + 1, end: index + 1 + name.length };
      const mark: Mark = { kind, start: index, tag };
      const [, lead, value] = /^(\s+(?:name|cref) ?= ?["'](?:T:|@)?)([^"']*)/.exec(attributes) ?? [];
      if (lead && value) {
        const span = { start: tag.end + lead.length, end: tag.end + lead.length + value.length };
        if (kind === 'throw') mark.type = span;
        else if (kind !== 'other') mark.names = [span];
      }
      open = attributes.endsWith('/') ? null : { name, prose: { start: index + whole.length } };
      marks.push({ ...mark, prose: open?.prose });
    }
  }
  return { marks, evidence: marks.length };
};
