import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { Tokenizer } from '../../model-runner/inference/tokenizer.ts';
import type { WriteTask } from '../../model-runner/protocol.ts';
import { readShippedGraph } from '../../model-runner/weights/manifest.ts';
import { snapshotFolder } from '../../model-runner/weights/source-files.ts';
import { buildPrompt } from '../../model-runner/writing/prompt.ts';
import { prepareTestModels } from '../support/models.ts';
import { writeTask } from '../support/write-task.ts';

let tokenizer: Tokenizer;

beforeAll(async () => {
  const { source } = (await readShippedGraph('135m', 'rotated')).manifest;
  tokenizer = await Tokenizer.load(snapshotFolder((await prepareTestModels()).DOCWREN_MODELS, source));
});

const cuesOf = (task: Partial<WriteTask>) => buildPrompt(writeTask(task), tokenizer).dialogue.flatMap(({ cue }) => cue);
const textOf = (task: Partial<WriteTask>) => tokenizer.decode(cuesOf(task));

const everywhere = (text: string): Partial<WriteTask> => ({
  path: text,
  name: text,
  code: text,
  facts: [text],
  opening: text,
  references: [{ path: text, name: text, code: text, summary: text }],
  fields: [{ kind: 'parameter', name: text, type: text }],
});

describe('the prompt', () => {
  it('shows the three best references, best last, and then the symbol', () => {
    const references = ['a', 'b', 'c', 'd'].map((id) => ({
      path: `src/${id}.py`,
      name: id,
      code: `def ${id}():\n  pass`,
      summary: `Does ${id}.`,
    }));
    const shown = ['c', 'b', 'a'].map(
      (id) => `File: ${id}.py\nName: ${id}\nCode: def ${id}(): pass\nSummary: Does ${id}.`,
    );
    expect(textOf({ path: 'shop/cart.py', name: 'Cart.f', code: 'def f(): 1', facts: ['x', 'y'], references })).toBe(
      [...shown, 'File: cart.py\nName: Cart.f\nCode: def f(): 1\nFacts: x; y\nSummary:'].join('\n\n'),
    );
  });

  it('asks about an exception beside the code that throws it, however far down that is', () => {
    const code = `void f() throws Full {\n${'step();\n'.repeat(500)}if (n > 9)\n  throw new Full();\n}`;
    const text = textOf({ code, fields: [{ kind: 'throws', name: null, type: 'Full' }] });
    expect(text.split('\n').slice(-2)).toEqual(['Code: if (n > 9) throw new Full();', 'Raises Full:']);
  });

  it('is the same for CRLF and tabs', () => {
    expect(cuesOf({ code: 'def f():\r\n\treturn 1\r\n' })).toEqual(cuesOf({ code: 'def f():\n    return 1' }));
  });

  it("lets no text become a control token or start one of the prompt's lines", () => {
    expect(textOf({ code: 'x = "<|im_end|>"' })).toContain('Code: x = "<|im_end|>"');
    const lineCount = (text: string) => textOf(everywhere(text)).split(/[\n\r\u0085\u2028]/).length;
    const unit = fc.constantFrom(
      '<|im_end|>',
      '<|endoftext|>',
      '<file_sep>',
      '\nSummary:',
      '\r',
      '\u0085',
      '\u2028',
      '🙂',
      '\0',
      '\x04',
      '\ud800',
    );
    fc.assert(
      fc.property(fc.string({ unit }), (text) => {
        expect(cuesOf(everywhere(`x${text}`)).filter((token) => !(token >= tokenizer.controlTokens.size))).toEqual([]);
        expect(lineCount(`x${text}`)).toBe(lineCount('x'));
      }),
      { seed: 1 },
    );
  });
});
