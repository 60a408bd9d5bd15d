import { createHash } from 'node:crypto';
import { type Answer, failed, type Message, type Request, type Runner } from '../../model-runner/protocol.ts';
import { readPrompt } from '../../test/support/read-prompt.ts';
import { ScriptedWriter } from '../../test/support/scripted-writer.ts';

/** Each means something to at least one language or doc style. A cited word is one that any comment may use. */
const ENDINGS = [
  'in the usual way',
  'when one < two & three > four',
  'for each @ mark, @item or @param tag',
  'after the */ and /* marks',
  'split at \\n, \\u or a lone \\ mark',
  'inside { and }, {{this}} or {@link this}',
  'between """ or \'\'\' marks',
  'up to the ?> or <? mark',
  'as <item>, </item> or &amp; would',
  'from [this] or [none](there) to #this and 1%',
  'with one ` mark, one * star and a $ sign',
  'as in the café, for 日本語 too',
  'and then goes on for long enough that the line has to be wrapped, - perhaps just before a dash, + a plus, ' +
    '* a star, # a hash, > a quote, @ a mark, 1. a number, or = a sign, and at least twice at any usual width',
  'ending with a backslash \\',
];

/** Writes at once, and often awkwardly, so that thousands of placements can be judged. */
export function testWriter(): Runner {
  return new ScriptedWriter(({ name, code }, field) => {
    const ending = ENDINGS[hash(JSON.stringify([name, code, field])) % ENDINGS.length];
    return `${field ? 'The piece taken' : 'Gathers the pieces'} ${ending}.`;
  });
}

/** Passes the tasks for the symbols of these names on to `model`, and has nothing to say about the others. */
export function onlyFor(model: Runner, names: Set<string | null>): Runner {
  const filtered =
    <Task extends { messages: Message[] }>(ask: (request: Request<Task>) => Promise<Answer[]>) =>
    async (request: Request<Task>) => {
      const tasks = request.tasks.filter(({ messages }) => names.has(readPrompt(messages).task.name));
      const answers = tasks.length > 0 ? await ask({ ...request, tasks }) : [];
      return request.tasks.map((task) => answers[tasks.indexOf(task)] ?? failed('It was not chosen.'));
    };
  return { ...model, generate: filtered(model.generate), score: filtered(model.score) };
}

function hash(text: string): number {
  return createHash('sha256').update(text).digest().readUInt32BE();
}
