import type {
  EmbedRequest,
  Field,
  JudgeRequest,
  Phrase,
  Runner,
  WriteRequest,
  WriteTask,
} from '../../model-runner/protocol.ts';
import { judge } from '../../src/review/stale/meaning/rules/judge.ts';
import { wordsOf } from '../../src/text/index.ts';

const DIMENSIONS = 384;

/** What to say of a task, or of one of its fields. Undefined takes a plain sentence that differs by symbol. */
export type Script = (task: WriteTask, field?: Field) => string | Partial<Phrase> | undefined;

/** Stands in for the model where a test is about what surrounds it. */
export class ScriptedWriter implements Runner {
  readonly tasks: WriteTask[] = [];
  readonly embedded: string[] = [];

  constructor(private readonly script: Script = () => undefined) {}

  async embed({ texts }: EmbedRequest) {
    this.embedded.push(...texts);
    return texts.map((text) => {
      const vector = new Float32Array(DIMENSIONS);
      for (const word of wordsOf(text)) vector[Number.parseInt(word.slice(0, 8), 36) % DIMENSIONS || 0] = 1;
      const length = Math.hypot(...vector) || 1;
      return vector.map((value) => value / length);
    });
  }

  async write({ tasks }: WriteRequest) {
    this.tasks.push(...tasks);
    return tasks.map((task) => ({
      summary: this.#say(task),
      fields: task.fields.map((field) => this.#say(task, field)),
      usedReferences: task.references.slice(0, 3).map((_, index) => index),
    }));
  }

  /** The real heads, which are as quick as a script. */
  async judge(request: JudgeRequest) {
    return judge(request);
  }

  async close() {}

  #say(task: WriteTask, field?: Field): Phrase {
    const said = this.script(task, field) ?? {};
    const subject = wordsOf(task.name?.split('.').at(-1) ?? 'it').join(' ');
    const text = field
      ? 'Something worth knowing.'
      : `${task.opening ? `${task.opening} handles` : 'Handle'} ${subject} with care.`;
    return { text, confidence: 0.9, complete: true, ...(typeof said === 'string' ? { text: said } : said) };
  }
}
