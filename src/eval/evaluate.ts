import type { Evidence, WriteTask } from '../../model-runner/protocol.ts';
import { UserError } from '../errors.ts';
import { bareName, embedMissing, Recall } from '../memory/index.ts';
import { type Lender, Vocabulary } from '../review/grounding.ts';
import { groupBy } from '../review/index.ts';
import { withTwin } from '../review/twins.ts';
import { type Draft, type Writer, writeDrafts } from '../review/write.ts';
import type { Row } from './rows.ts';

const DECLARED_NAME = /^(?:function|modifier|def|func|fn) (\w+)/;

export interface Prediction {
  id: string;
  prediction: string;
  confidence: number;
  evidence?: Evidence;
}

/** Summarises each row through the product's own recall and write steps, never abstaining. */
export async function predict(
  writer: Writer,
  rows: Row[],
  memory: Row[],
  register: WriteTask['register'],
): Promise<Prediction[]> {
  const references = await recallFor(writer, rows, memory);
  const assignments = rows.map((row) => ({
    task: { ...subjectOf(row), facts: [], register, opening: openingOf(row), fields: [] },
    references: references.get(row) ?? [],
    vocabulary: new Vocabulary([row.path, row.language, row.name, row.code]),
  }));
  const drafts = await writeDrafts(writer, assignments);
  return assignments.map((assignment, index) => {
    const { summary, evidence } = withTwin(drafts[index] as Draft<Lender>, assignment);
    return { id: rows[index]?.id ?? '', prediction: summary.text, confidence: summary.confidence, evidence };
  });
}

/** As in a Go project that shows no habit of its own. */
function openingOf({ language, name }: Row): string | null {
  return (language === 'go' && bareName(name)) || null;
}

function subjectOf({ language, path, name, code }: Row) {
  // Some sets give no name, which the product always has.
  return { language, path, name: name ?? DECLARED_NAME.exec(code)?.[1] ?? null, code, kind: null };
}

/** Each row's references, from its own repository's other rows. */
export async function recallFor({ runner, onProgress }: Omit<Writer, 'model'>, rows: Row[], memory: Row[]) {
  const remembered = groupBy(
    memory.map((row) => ({ ...subjectOf(row), id: row.id, repo: row.repo, summary: row.summary })),
    ({ repo }) => repo,
  );
  const references = new Map<Row, NonNullable<ReturnType<typeof remembered.get>>>();
  for (const [repo, group] of groupBy(rows, ({ repo }) => repo)) {
    const entries = remembered.get(repo) ?? [];
    const vectors = new Map();
    const report = (done: number, total: number) => onProgress?.({ label: 'Embedding comments', done, total });
    await embedMissing(
      vectors,
      entries.map(({ summary }) => summary),
      runner,
      report,
    );
    const found = await new Recall(entries, vectors, runner).find(
      group.map((row) => ({ subject: subjectOf(row), isSelf: ({ id }) => id === row.id })),
    );
    for (const [index, row] of group.entries()) references.set(row, found[index] ?? []);
  }
  return references;
}

/** The output of another system that the rows carry. */
export function storedPredictions(rows: Row[], system: string): Prediction[] {
  return rows.map(({ id, predictions }) => {
    const stored = new Map(Object.entries(predictions ?? {}));
    const prediction = stored.get(system);
    if (prediction !== undefined) return { id, prediction, confidence: 0 };
    const remedy =
      stored.size > 0
        ? `Choose one of: ${[...stored.keys()].join(', ')}.`
        : 'Leave out `--predictions` to run the model.';
    throw new UserError(`Row "${id}" has no prediction named "${system}".`, remedy);
  });
}
