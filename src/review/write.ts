import type { Decoding, ModelId, Progress, Runner, WriteTask, Writing } from '../../model-runner/protocol.ts';
import { foreignNames, type Lender, mentions, type Vocabulary } from './grounding.ts';

const BATCH = 16;

export interface Writer {
  runner: Runner;
  model: ModelId;
  adapter?: string;
  decoding?: Decoding;
  onProgress?: (progress: Progress) => void;
}

export interface Assignment<Reference extends Lender> {
  task: Omit<WriteTask, 'references'>;
  references: Reference[];
  vocabulary: Vocabulary;
}

export interface Draft<Reference extends Lender> extends Omit<Writing, 'usedReferences'> {
  /** The references that the model saw, most trusted first. */
  references: Reference[];
  /** Names in the summary that do not belong to the symbol, even after writing it again. */
  foreign: string[];
}

/**
 * Has the model write each assignment. A summary that borrows a name is written again without the references that
 * hold it, and a last time with none.
 */
export async function writeDrafts<Reference extends Lender>(
  writer: Writer,
  assignments: Assignment<Reference>[],
): Promise<Draft<Reference>[]> {
  const drafts: Draft<Reference>[] = [];
  for (let start = 0; start < assignments.length; start += BATCH) {
    writer.onProgress?.({ label: 'Writing', done: start, total: assignments.length });
    drafts.push(...(await writeBatch(writer, assignments.slice(start, start + BATCH), 2)));
  }
  if (drafts.length > 0) writer.onProgress?.({ label: 'Writing', done: drafts.length, total: drafts.length });
  return drafts;
}

async function writeBatch<Reference extends Lender>(
  writer: Writer,
  assignments: Assignment<Reference>[],
  retries: number,
): Promise<Draft<Reference>[]> {
  const tasks = assignments.map(({ task, references }) => ({
    ...task,
    references: references.map(({ path, name, code, summary }) => ({ path, name, code, summary })),
  }));
  const { runner, model, adapter = null, decoding } = writer;
  const writings = await runner.write({ model, adapter, decoding, tasks });
  const again = new Map<number, Assignment<Reference>>();
  const drafts = assignments.map((assignment, index) => {
    const { usedReferences, ...written } = writings[index] as Writing;
    const references = usedReferences.flatMap((used) => assignment.references[used] ?? []);
    const foreign = foreignNames(written.summary.text, assignment.vocabulary, references);
    if (foreign.length > 0 && references.length > 0 && retries > 0) {
      const clean = assignment.references.filter((reference) => !foreign.some((name) => mentions(reference, name)));
      const helps = retries > 1 && references.some((reference) => !clean.includes(reference));
      again.set(index, { ...assignment, references: helps ? clean : [] });
    }
    return { ...written, references, foreign };
  });
  if (again.size === 0) return drafts;
  const rewritten = await writeBatch(writer, [...again.values()], retries - 1);
  return drafts.map((draft, index) => (again.has(index) ? (rewritten.shift() as Draft<Reference>) : draft));
}
