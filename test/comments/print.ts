import type { DocComment } from '../../src/comments/index.ts';

/** Puts a comment together again from its parts. */
export function printComment(comment: Pick<DocComment, 'blocks'>): string {
  return comment.blocks.flatMap((block) => block.parts.map((part) => part.text)).join('');
}
