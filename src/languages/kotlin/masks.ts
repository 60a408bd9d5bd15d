import type { Mask } from '../engine/rules.ts';

const WORD = new RegExp(
  [
    String.raw`//.*|/\*[^]*?(?:\*/|$)|"""[^]*?(?:"{3,}|$)`,
    String.raw`"(?:\\.|\$\{[^{}\n]*\}|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|\x60[^\x60\n]*\x60?`,
    String.raw`@[\w.:]*\w|::\w+|\w+|\S`,
  ].join('|'),
  'g',
);

/**
 * Steers the grammar past two of its faults. It can read `@Suppress("x")` above a declaration as an expression, so
 * annotations that open a line are hidden. And it wants a line break or `;` before the brace that ends a class.
 */
export function maskKotlin(text: string): Mask[] {
  const masks: Mask[] = [];
  const classBodies: boolean[] = [];
  let inClassHeader = false;
  let depth = 0;
  let annotation: Mask | undefined;
  let annotationDepth = 0;
  let previous = { word: '', end: 0 };
  for (const { 0: word, index } of text.matchAll(WORD)) {
    const end = index + word.length;
    const gap = text.slice(previous.end, index);
    if (word === '(') depth++;
    if (annotation && (depth > annotationDepth + (word === '(' ? 1 : 0) || (word === '(' && gap === ''))) {
      annotation.end = end;
    } else if (/^@(?!file:)\w/.test(word) && (annotation || index === 0 || gap.includes('\n'))) {
      annotation = { start: index, end, role: 'decorator' };
      annotationDepth = depth;
      masks.push(annotation);
    } else {
      annotation = undefined;
      if (word === 'class' || word === 'interface' || word === 'object') inClassHeader = true;
      else if (depth === 0 && (word === 'fun' || word === 'val' || word === 'var')) inClassHeader = false;
      else if (word === '{') {
        classBodies.push(inClassHeader);
        if (depth === 0) inClassHeader = false;
      } else if (word === '}' && classBodies.pop() && gap === ' ' && !/^[{;,]$/.test(previous.word)) {
        masks.push({ start: index - 1, end: index, role: 'code', standIn: ';' });
      }
    }
    if (word === ')') depth = Math.max(0, depth - 1);
    previous = { word, end };
  }
  return masks;
}
