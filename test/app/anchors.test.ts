import { structuredPatch } from 'diff';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MAX_BODY } from '../../src/github/markdown.ts';
import { markerOf } from '../../src/github/markers.ts';
import { FileAnchors } from '../../src/github/review/anchors.ts';
import type { Placement } from '../../src/github/review/placement.ts';
import { inlineComment, reviewContent } from '../../src/github/review/text.ts';
import { applyEdits, type Suggestion } from '../../src/review/index.ts';
import { faultInAnchor } from '../github-stand-in/anchor-rules.ts';
import { applySuggestions } from '../github-stand-in/apply-suggestions.ts';

function patchOf(before: string, after: string): string {
  const { hunks } = structuredPatch('a', 'a', before, after, '', '', { context: 3 });
  return hunks
    .flatMap((hunk) => [`@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`, ...hunk.lines])
    .join('\n');
}

const numbered = (from: number, to: number) =>
  Array.from({ length: to - from + 1 }, (_, index) => `line ${from + index}\n`).join('');

function placed(anchor: Placement['anchor'], patch: string | null = null, more: Partial<Suggestion> = {}): Placement {
  const suggestion = { id: 'id', path: 'a', symbol: 'f', key: 'f', reason: 'missing', reference: null, ...more };
  return { suggestion: suggestion as Suggestion, path: 'a', anchor, patch };
}

describe('anchors', () => {
  const text = numbered(1, 30);
  // The diff shows lines 3 to 8, with a deleted line after 5, and lines 17 to 23.
  const patch = patchOf(`${numbered(1, 5)}gone\n${numbered(6, 19)}${numbered(21, 30)}`, text);
  const replace = (line: number, deleteLines: number, lines: string) =>
    new FileAnchors(text, patch).forEdit({ line, deleteLines, text: lines }, null);

  it('narrows a repair that spans two hunks, or a deleted line, to the line that differs', () => {
    expect(replace(4, 16, `${numbered(4, 17)}new\nline 19\n`)).toEqual({
      startLine: 18,
      endLine: 18,
      replacement: ['new'],
    });
    expect(replace(4, 4, 'line 4\nline 5\nnew\nline 7\n')).toEqual({ startLine: 6, endLine: 6, replacement: ['new'] });
  });

  it('takes a range only where nothing breaks it', () => {
    expect(replace(6, 3, 'new\n')).toMatchObject({ startLine: 6, endLine: 8 });
    expect([replace(5, 2, 'new\n'), replace(8, 10, 'new\n'), replace(23, 2, 'new\n')]).toEqual([null, null, null]);
  });

  it('hangs an insertion on whichever neighbour the diff shows and no other suggestion has', () => {
    const anchors = new FileAnchors(text, patch);
    const lineFor = (line: number) => anchors.forEdit({ line, deleteLines: 0, text: 'new\n' }, null)?.endLine;
    expect([17, 18, 24, 25, 24].map(lineFor)).toEqual([17, 18, 23, undefined, undefined]);
  });

  it("does not count the diff's no-newline marker as a line, and avoids that last line where it can", () => {
    const insert = (file: string, line: number) =>
      new FileAnchors(file, patchOf('old', file)).forEdit(
        { line, deleteLines: 0, text: 'doc\n' },
        { startLine: line, endLine: line },
      );
    expect(insert('f', 1)).toEqual({ startLine: 1, endLine: 1, replacement: ['doc', 'f'] });
    expect(insert('x\nf', 2)).toEqual({ startLine: 1, endLine: 1, replacement: ['x', 'doc'] });
  });

  it('puts a remark with no edit on a changed line of its symbol, or nowhere', () => {
    const anchors = new FileAnchors(text, patch);
    expect(anchors.forRemark({ startLine: 10, endLine: 25 })).toEqual({
      startLine: 20,
      endLine: 20,
      replacement: null,
    });
    expect(anchors.forRemark({ startLine: 10, endLine: 19 })).toBeNull();
  });

  it('gives only comments that the stand-in takes, and that apply as the edit does', () => {
    const lines = fc.array(fc.constantFrom('a', 'b', '', '\tc', '```', '++ d', '@@ -1 +9 @@'), {
      minLength: 1,
      maxLength: 20,
    });
    const saved = fc.record({
      bom: fc.constantFrom('', '\uFEFF'),
      eol: fc.constantFrom('\n', '\r\n'),
      open: fc.boolean(),
    });
    let applied = 0;
    fc.assert(
      fc.property(
        lines,
        lines,
        lines,
        fc.nat(),
        fc.nat(3),
        saved,
        (old, now, inserted, at, count, { bom, eol, open }) => {
          const save = (rows: string[]) => `${bom}${[...rows, 'end'].join(eol)}${open ? '' : eol}`;
          const [file, diff] = [save(now), patchOf(save(old), save(now))];
          const line = 1 + (at % (now.length + 1));
          const text = inserted.slice(0, 3).join(eol) + eol;
          const edit = { line, deleteLines: Math.min(count, now.length + 1 - line), text };
          const comment = inlineComment(placed(new FileAnchors(file, diff).forEdit(edit, null)), '');
          if (!comment?.body.includes('```suggestion')) return;
          const { startLine, endLine, body } = comment;
          const range = startLine < endLine ? { start_line: startLine, start_side: 'RIGHT' } : {};
          const sent = { path: 'a', body, line: endLine, ...range };
          expect(faultInAnchor(sent, [{ filename: 'a', status: 'modified', patch: diff }])).toBeNull();
          expect(applySuggestions(file, diff, [sent])).toBe(applyEdits(file, [edit]));
          applied++;
        },
      ),
      { seed: 1, numRuns: 1500 },
    );
    expect(applied).toBeGreaterThan(700);
  });
});

describe('the size of a review', () => {
  const context = { repositoryUrl: '', skipped: [] };
  const inline = (replacement: string) => ({ startLine: 1, endLine: 1, replacement: [replacement] });

  it('drops what does not fit, says so, and does not record it as said', () => {
    const patches = Array.from({ length: 5 }, (_, index) => placed(null, 'x'.repeat(20_000), { id: `patch ${index}` }));
    const tooLong = placed(inline('x'.repeat(MAX_BODY)), 'x'.repeat(MAX_BODY), { id: 'long' });
    const { body = '', comments } = reviewContent([tooLong, ...patches, placed(inline('x'))], context) ?? {};
    expect(comments).toHaveLength(1);
    expect(body.length).toBeLessThanOrEqual(MAX_BODY);
    expect(body).toContain('3 more symbols');
    expect(markerOf(body)).toMatchObject({ said: ['patch 0', 'patch 1', 'patch 2', 'id'].map((id) => ({ id })) });
  });

  it('holds thirty suggestions with enormous names', () => {
    const huge = placed(inline('x'), null, { symbol: 'f'.repeat(70_000), key: 'f'.repeat(70_000) });
    const { body = '', comments } = reviewContent(Array(30).fill(huge), context) ?? {};
    expect(comments).toHaveLength(30);
    expect(body.length).toBeLessThanOrEqual(MAX_BODY);
  });
});
