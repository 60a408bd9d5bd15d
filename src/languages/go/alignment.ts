import { once } from '../engine/once.ts';
import type { Source } from '../engine/source.ts';

/**
 * The lines above which a comment would split columns that gofmt has aligned, as in a run of one-line methods.
 * gofmt would then pad the code differently.
 */
export const alignedLines = once((source: Source): Set<number> => {
  const aligned = new Set<number>();
  let block: number[] = [];
  let padded = false;
  const close = () => {
    if (padded) for (const line of block.slice(1)) aligned.add(line);
    [block, padded] = [[], false];
  };
  for (const token of source.tokens) {
    const line = source.lineAt(token.start);
    const last = block.at(-1);
    if (line !== last) {
      if (last !== undefined && line > last + 1) close();
      block.push(line);
    }
    padded ||= source.text.startsWith('  ', token.end);
    // What a group or an interface holds is aligned apart from its opening line.
    if (/^[{(]$/.test(token.text) && source.text[token.end] === '\n') close();
  }
  close();
  return aligned;
});
