import type { EmbedRequest, Runner, WriteRequest, WriteTask, Writing } from '../../model-runner/protocol.ts';
import { groupBy } from '../../src/review/index.ts';

const SILENCE = { text: '', confidence: 0, complete: false };

/** Stands before the model, to see what it wrote for declined symbols too, and to ask it nothing twice. */
export class Recorder implements Runner {
  /** While set, a task that has not been seen gets no text. */
  isMuted = false;
  readonly #known = new Map<string, Writing>();
  readonly #asked: { task: WriteTask; writing: Writing }[] = [];

  constructor(private readonly model: Runner) {}

  embed(request: EmbedRequest): Promise<Float32Array[]> {
    return this.model.embed(request);
  }

  async write(request: WriteRequest): Promise<Writing[]> {
    const keyOf = (task: WriteTask) => JSON.stringify({ ...request, tasks: [task] });
    const unseen = this.isMuted ? [] : request.tasks.filter((task) => !this.#known.has(keyOf(task)));
    const writings = await this.model.write({ ...request, tasks: unseen });
    for (const [index, task] of unseen.entries()) this.#known.set(keyOf(task), writings[index] as Writing);
    return request.tasks.map((task) => {
      const writing = this.#known.get(keyOf(task));
      if (writing) this.#asked.push({ task, writing });
      return writing ?? { summary: SILENCE, fields: task.fields.map(() => SILENCE), usedReferences: [] };
    });
  }

  /** What was asked and written since the last call, in order, by path and name. */
  take() {
    return groupBy(this.#asked.splice(0), ({ task }) => `${task.path} ${task.name}`);
  }

  close(): Promise<void> {
    return this.model.close();
  }
}

export type Writings = ReturnType<Recorder['take']>;
