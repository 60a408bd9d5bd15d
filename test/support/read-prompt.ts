import type { Message } from '../../model-runner/protocol.ts';
import type { Field } from '../../src/review/candidate.ts';
import type { Register } from '../../src/review/write/prompt.ts';

/** What a scripted model is asked about. */
export interface Task {
  language: string;
  name: string | null;
  code: string;
  register: Register;
  /** Those in this prompt. A summary is asked for with none, and again with those that are expected to help. */
  references: { name: string | null; summary: string }[];
  variant: number;
  adapter: string | null;
  /** The text to score, when the model is not asked to write one. */
  given?: string;
}

/** An exception's name is its type. */
export type AskedField = Pick<Field, 'kind' | 'name'>;

const REQUEST =
  /^(?<fence>`{3,})(?<language>.*)\n(?<code>[\s\S]*?)\n\k<fence>\n(?:.*\n)?Document (?:`(?<name>.*)`|this)\.$/;
const KINDS: Record<string, Field['kind']> = {
  Parameter: 'parameter',
  'Type parameter': 'typeParameter',
  Result: 'returns',
  'Yielded values': 'yields',
  'When it throws': 'throws',
};

/** Reads the prompt as a model would, and so fails if the code has broken out of its fence. */
export function readPrompt(messages: Message[]): { task: Omit<Task, 'variant' | 'adapter'>; field?: AskedField } {
  const request = messages.findLast(({ passages }) => passages) ?? messages.at(-1);
  const parts = REQUEST.exec(request?.content ?? '')?.groups;
  if (!parts || parts.code?.includes(parts.fence as string)) throw new Error(`Not a request: ${request?.content}`);
  const { language = '', code = '', name = null } = parts;
  const references = (request?.passages ?? []).map((passage) => {
    const [, name = null, summary = ''] = /\n- (?:`(.*?)`: )?(.*)$/.exec(passage) ?? [];
    return { name, summary };
  });
  const register = messages[0]?.content.includes('the question') ? 'question' : 'statement';
  const task = { language, name, code, register, references } as const;
  if (request === messages.at(-1)) return { task };
  const [, label = '', fieldName = null] = /^(.*?)(?: `(.*)`)?$/.exec(messages.at(-1)?.content ?? '') ?? [];
  const kind = KINDS[label];
  if (!kind) throw new Error(`Not a field: ${label}`);
  return { task, field: { kind, name: fieldName } };
}
