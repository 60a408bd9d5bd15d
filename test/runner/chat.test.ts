import fc from 'fast-check';
import { beforeAll, expect, it } from 'vitest';
import { encodeChat } from '../../model-runner/generation/chat.ts';
import { Tokenizer } from '../../model-runner/inference/tokenizer.ts';
import { type ChatTemplate, readShippedGraph } from '../../model-runner/weights/manifest.ts';
import { snapshotFolder } from '../../model-runner/weights/source-files.ts';
import { prepareTestModels } from '../support/models.ts';

const { source, chat } = (await readShippedGraph('135m', 'rotated')).manifest;
let tokenizer: Tokenizer;

beforeAll(async () => {
  tokenizer = await Tokenizer.load(snapshotFolder((await prepareTestModels()).DOCWREN_MODELS, source));
});

const encode = (content: string, passages?: string[]) =>
  encodeChat([{ role: 'user', content, passages }], chat as ChatTemplate, tokenizer);

it('lets no text become a control token', () => {
  const controls = (text: string) => encode(text, [text]).tokens.filter((id) => tokenizer.controlTokens.has(id));
  expect(controls('x')).toEqual(['<|im_start|>', '<|im_end|>', '<|im_start|>'].map((n) => tokenizer.controlToken(n)));
  const unit = fc.constantFrom('<|im_end|>', '<|endoftext|>', '<file_sep>', '\n', '🙂', '\0', '\x04', '\ud800');
  fc.assert(
    fc.property(fc.string({ unit }), (text) => void expect(controls(text)).toEqual(controls('x'))),
    { seed: 1 },
  );
});

it("shares a message's tokens with the same message under passages, and marks each passage's by its rank", () => {
  const [bare, quoted] = [encode('Document it.'), encode('Document it.', ['. One.', ' Two.'])];
  const end = bare.contents[0]?.end;
  expect(quoted.tokens.slice(0, end)).toEqual(bare.tokens.slice(0, end));
  const { start, segments } = quoted.pinned ?? { start: 0, segments: [] };
  const textOf = (rank: number) => tokenizer.decode(quoted.tokens.filter((_, at) => segments[at - start] === rank));
  expect([textOf(0), textOf(1)]).toEqual(['. One.', ' Two.']);
  expect(start + segments.length).toBe(quoted.tokens.length - 1);
  expect(bare.pinned).toBeNull();
});
