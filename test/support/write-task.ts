import type { GenerateTask } from '../../model-runner/protocol.ts';
import type { Subject } from '../../src/memory/index.ts';
import { MAX_TOKENS, type Quoted, summaryPrompt } from '../../src/review/write/prompt.ts';

/** Asks for a summary, through the product's own prompt. */
export function writeTask({ references = [], ...given }: Partial<Subject> & { references?: Quoted[] }): GenerateTask {
  const subject = { language: 'python', path: null, name: null, kind: null, code: '', ...given };
  return { messages: summaryPrompt(subject, references), maxTokens: MAX_TOKENS.summary };
}
