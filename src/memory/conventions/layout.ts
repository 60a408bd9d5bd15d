import { columns, type DocBlock, type DocComment, type DocPart } from '../../comments/index.ts';
import type { Answers } from './counts.ts';

/** The widths that projects choose. */
export const WIDTHS = [72, 79, 80, 88, 100, 120];
/** Only a project that hardly wraps writes a longer line. */
const LONG = 100;
/** A shorter line says nothing about where the project wraps; a summary this short fits on any line. */
const SHORT = 60;

const textOf = (block: DocBlock | undefined, role?: DocPart['role']) =>
  (block?.parts ?? []).flatMap((part) => (!role || part.role === role ? part.text : [])).join('');

const isEntry = ({ kind }: DocBlock) => ['parameter', 'typeParameter', 'return', 'yield', 'throw'].includes(kind);

/** What one comment shows of the project's layout. */
export function layoutAnswers(text: string, comment: DocComment, indent: string): Answers {
  const { blocks, style } = comment;
  const tags = blocks.map((block) => textOf(block, 'tag'));
  const lead = blocks.findIndex((block) => block.kind === 'description');
  const firstEntry = blocks.findIndex(isEntry);
  const parameter = blocks.find((block) => block.kind === 'parameter' && textOf(block, 'prose'));
  const followsLead = lead >= 0 && blocks[firstEntry - 1]?.kind === 'description';
  return [
    ['opener', comment.opener],
    ...widthAnswers(comment, indent),
    ...openingAnswers(text, comment),
    ['summaryTag', lead < 0 ? null : tags[lead]?.slice(1)],
    ['tagPrefix', tags.find((tag) => /^[@\\]/.test(tag))?.[0]],
    [
      `returnTag ${style}`,
      /^[@\\]?(returns?)$/.exec(tags[blocks.findIndex(({ kind }) => kind === 'return')] ?? '')?.[1],
    ],
    [`hyphen ${style}`, parameter && /-\s*$/.test(textOf(parameter, 'markup'))],
    ['blankBeforeTags', followsLead ? /\n[^\p{L}\p{N}\n]*\n$/u.test(textOf(blocks[firstEntry - 1]).slice(-200)) : null],
    [`hangingIndent ${style}`, hangingIndentOf(comment)],
  ];
}

/** Each line that breaks in mid-sentence votes for every width at which its next word would not have fitted. */
function widthAnswers({ blocks }: DocComment, indent: string): Answers {
  const answers: Answers = [];
  const parts = blocks.flatMap((block) => block.parts);
  let column = columns(indent);
  for (const [index, { role, text }] of parts.entries()) {
    const newline = text.lastIndexOf('\n');
    column = newline < 0 ? column + columns(text) : columns(text.slice(newline + 1));
    const [gap, next] = [parts[index + 1], parts[index + 2]];
    if (role !== 'prose' || column <= SHORT || text.includes('://')) continue;
    const isWrapped = gap?.text.split('\n').length === 2 && next?.role === 'prose' && !/[.:]$/.test(text);
    const limit = isWrapped ? column + 1 + (next.text.split(' ', 1)[0]?.length ?? 0) : column;
    const widths = column > LONG ? WIDTHS.slice(-1) : WIDTHS.filter((width) => width >= column && width < limit);
    for (const width of widths) answers.push(['width', width]);
  }
  return answers;
}

function openingAnswers(text: string, { blocks, content, style }: DocComment): Answers {
  const inner = blocks.filter((block) => block.kind !== 'delimiter');
  const [first] = inner;
  const isShort = content.summary !== '' && content.summary.length <= SHORT;
  const proseLines = first?.parts.filter((part) => part.role === 'prose').length;
  if (style === 'xmldoc') {
    const isPlain = isShort && first?.kind === 'description' && proseLines === 1;
    return [['oneLine', isPlain ? !textOf(first).trim().includes('\n') : null]];
  }
  if (blocks[0]?.kind !== 'delimiter') return [];
  const isLone = inner.length === 1 && proseLines === 1;
  const isOneLine = !text.includes('\n');
  return [
    ['oneLine', isLone && isShort ? isOneLine : null],
    ['textOnOpeningLine', isOneLine || !first ? null : !textOf(blocks[0]).includes('\n')],
  ];
}

/** How far an entry's second line stands in from its first. Aligning under the description is not followed. */
function hangingIndentOf({ blocks, style }: DocComment): number | null {
  const marginOf = (part: DocPart | undefined) => (part?.role === 'frame' ? part.text.split('\n') : []);
  for (const [index, block] of blocks.entries()) {
    if (!isEntry(block)) continue;
    const own = marginOf(block.parts[0]);
    const isUnderHeading = style === 'google' && blocks[index - 1]?.kind === 'heading';
    const [outer, inner] = isUnderHeading
      ? [marginOf(blocks[index - 1]?.parts[0]), own]
      : [own, marginOf(block.parts.slice(1, -1).find((part) => part.role === 'frame'))];
    const columns = (inner.at(-1)?.length ?? Number.NaN) - (outer.at(-1)?.length ?? Number.NaN);
    if (columns === 2 || columns === 4 || (columns === 0 && /^[@\\]/.test(textOf(block, 'tag')))) return columns;
  }
  return null;
}
