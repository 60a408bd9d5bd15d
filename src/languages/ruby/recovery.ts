import type { Block } from '../engine/recovery/blocks.ts';
import { DOUBLE_QUOTED, indentOfLine, lexer, SINGLE_QUOTED } from '../engine/recovery/words.ts';
import type { Recovery } from '../engine/rules.ts';

const DEFINITION = /^[ \t]*(?:\w+ )?def /;

export const recovery: Recovery = {
  lex: lexer('#.*', DOUBLE_QUOTED, SINGLE_QUOTED),
  blocks: (_, text) => methodBodies(text),
  alone: ({ start, end }, text) => `def f\n${text.slice(start, end)}\nend\n`,
};

/** From the end of each method's header to the `end` that is indented as its `def` is. */
function methodBodies(text: string): Block[] {
  const blocks: Block[] = [];
  let open: { indent: number; depth: number; start?: number } | undefined;
  for (const { 0: line, index } of text.matchAll(/^.+/gm)) {
    const indent = indentOfLine(text, index);
    if (DEFINITION.test(line) && indent <= (open?.indent ?? indent)) open = { indent, depth: 0 };
    if (!open) continue;
    if (open.start === undefined) {
      open.depth += line.split('(').length - line.split(')').length;
      if (open.depth <= 0 && !line.endsWith(',')) open.start = index + line.length + 1;
      // A method of one line, or one with no `end`.
      if (open.depth <= 0 && /\bend$|(?:\)|def [\w.?!]+) =(?: |$)/.test(line)) open = undefined;
    } else if (indent <= open.indent && /^\s*end\b/.test(line)) {
      if (indent === open.indent) blocks.push({ start: open.start, end: index - 1 });
      open = undefined;
    }
  }
  return blocks;
}
