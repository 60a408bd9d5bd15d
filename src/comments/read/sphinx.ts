import type { BlockKind } from '../types.ts';
import type { Line } from './frame.ts';
import { type Mark, type Reader, splitOptional } from './marks.ts';

const FIELDS: [RegExp, BlockKind][] = [
  [/^(?:param|parameter|arg|argument|key|keyword|kwarg)$/, 'parameter'],
  [/^type$/, 'parameterType'],
  [/^returns?$/, 'return'],
  [/^rtype$/, 'returnType'],
  [/^yields?$/, 'yield'],
  [/^(?:raises?|except|exception)$/, 'throw'],
];

/** A field's marker. A role such as :class:`Foo` has no space after its second colon. */
const FIELD = /^:([a-z]+)( [^:]{1,200})?:(?=\s|$)/;

/** Reads reStructuredText fields such as `:param name:`. */
export const readSphinx: Reader = (body) => {
  const marks: Mark[] = [];
  let evidence = 0;
  let fieldIndent: number | null = null;
  for (const [index, line] of body.lines.entries()) {
    const field = FIELD.exec(line.text);
    if (field) {
      const mark = readField(line, field, body.text);
      marks.push(mark);
      if (mark.kind !== 'other') evidence++;
      fieldIndent = line.indent;
    } else if (line.text && fieldIndent !== null && line.indent <= fieldIndent && !body.lines[index - 1]?.text) {
      marks.push({ kind: 'other', start: line.start, prose: { start: line.start } });
      fieldIndent = null;
    }
  }
  return { marks, evidence };
};

function readField(line: Line, [marker, word = '', argument = '']: RegExpExecArray, text: string): Mark {
  const kind = FIELDS.find(([pattern]) => pattern.test(word))?.[1] ?? 'other';
  const tag = { start: line.start + 1, end: line.start + 1 + word.length };
  const after = line.start + marker.length;
  const mark: Mark = { kind, start: line.start, tag, prose: { start: after } };
  const end = tag.end + argument.trimEnd().length;
  if (kind === 'throw' && argument.trim()) mark.type = { start: tag.end + 1, end };
  if ((kind === 'parameter' || kind === 'parameterType') && argument.trim()) {
    const lastWord = argument.trimEnd().lastIndexOf(' ');
    const stars = /^[\\*]*/.exec(argument.slice(lastWord + 1))?.[0] ?? '';
    if (stars) mark.variadic = stars.split('*').length > 2 ? 'keyword' : 'positional';
    mark.names = [{ start: tag.end + lastWord + 1 + stars.length, end }];
    if (lastWord > 0) mark.type = { start: tag.end + 1, end: tag.end + lastWord };
  }
  if (kind === 'parameterType' || kind === 'returnType') {
    mark.type = { start: Math.min(after + 1, line.end), end: line.end };
    mark.prose = { start: line.end };
    splitOptional(mark, text);
  }
  return mark;
}
