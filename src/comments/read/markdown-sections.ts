import type { BlockKind } from '../types.ts';
import type { Body, Line } from './frame.ts';
import { Cursor, type Mark, NAME, type Reader } from './marks.ts';

const TITLES: [RegExp, BlockKind][] = [
  [/^(?:arguments|args|parameters|params|attributes):?$/i, 'parameter'],
  [/^(?:type|generic) parameters:?$/i, 'typeParameter'],
  [/^returns?(?: value)?:?$/i, 'return'],
  [/^errors?:?$/i, 'throw'],
];

/** Reads rustdoc's `# Arguments` sections, and RDoc's `== Parameters` sections and labelled lists. */
export const readHeadedSections: Reader = (body, style) => {
  const isRdoc = style === 'rdoc';
  const marks: Mark[] = [];
  let evidence = isRdoc && RDOC_MARKUP.test(body.text) ? 1 : 0;
  let section: BlockKind | null = null;
  let isFenced = false;
  for (const [index, line] of body.lines.entries()) {
    if (!line.text) continue;
    const level = isFenced ? undefined : (isRdoc ? /^=+ +/ : /^#+ +/).exec(line.text)?.[0];
    if (line.text.startsWith('```')) isFenced = !isFenced;
    if (level) {
      const title = line.text.slice(level.length);
      section = TITLES.find(([pattern]) => pattern.test(title))?.[1] ?? 'other';
      marks.push({ kind: 'heading', start: line.start, tag: { start: line.start + level.length, end: line.end } });
      evidence++;
      continue;
    }
    const last = marks.at(-1)?.kind;
    const startsParagraph = index > 0 && !body.lines[index - 1]?.text;
    const isList = section === 'parameter' || section === 'typeParameter';
    const entry =
      (section && isList && !isFenced && listItem(body, line, section)) ||
      (isRdoc && !section && rdocEntry(body, line, startsParagraph && index > 1));
    if (entry && isRdoc) evidence++;
    if (entry) marks.push(entry);
    else if (last === 'heading' || (startsParagraph && last && last !== 'other')) {
      const kind = last === 'heading' && section && !isList ? section : 'other';
      marks.push({ kind, start: line.start, prose: { start: line.start } });
    }
  }
  return { marks, evidence };
};

const RDOC_MARKUP = /(?<![\w+])\+[\w:@]{1,60}\+(?!\w)|<tt>|:call-seq:|:nodoc:|:yields:|rdoc-ref:/;

function listItem(body: Body, line: Line, kind: BlockKind): Mark | null {
  const cursor = new Cursor(body.text, line.start, line.end);
  const bullet = cursor.take(/[*-](?=\s)/y);
  const quote = cursor.take(/[`+]/y);
  const name = cursor.take(NAME);
  if (quote) cursor.take(/[`+]/y);
  const separator = cursor.take(/(?:[-–—]|::?)(?=\s|$)/y);
  if (!name || !(separator ? bullet || quote : bullet && quote)) return null;
  return { kind, start: line.start, names: [name], prose: { start: cursor.position } };
}

function rdocEntry(body: Body, line: Line, startsParagraph: boolean): Mark | null {
  const cursor = new Cursor(body.text, line.start, line.end);
  const mark: Mark = { kind: 'parameter', start: line.start };
  if (cursor.take(/(?=\+\w+\+::\s)\+|(?=\[\+\w+\+\]\s)\[\+/y)) {
    cursor.takeNames(mark);
    cursor.take(/\+(?:::|\])/y);
  } else {
    mark.tag = startsParagraph ? cursor.take(/Returns(?= )|Raises(?= (?:an? )?[A-Z])/y) : undefined;
    if (!mark.tag) return null;
    mark.kind = line.text.startsWith('Returns') ? 'return' : 'throw';
    if (mark.kind === 'throw') {
      cursor.take(/an? /y);
      mark.type = cursor.take(/[\w:]*\w/y);
    }
  }
  return { ...mark, prose: { start: cursor.position } };
}
