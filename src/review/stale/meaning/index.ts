import type { FilePair } from '../../change/read-files.ts';
import type { SymbolChange } from '../../change/symbol-changes.ts';
import type { Finding } from '../finding.ts';
import { SourceView } from '../source-view.ts';
import { type Note, notesOf, recodedNotes } from './notes.ts';
import { Reading } from './rules/clashes.ts';
import { judge } from './rules/judge.ts';
import type { Contradiction, JudgeTask } from './rules/task.ts';
import { gistOf, sentencesOf } from './sentences.ts';

interface Suspect {
  note: Note;
  /** Where the sentence starts in its file. */
  start: number;
  task: JudgeTask;
}

/**
 * The sentences that the change made false or, where `changes` is null, that the code contradicts. One in which a
 * structural check has found a fault is left to that.
 */
export function falseSentences(pairs: FilePair[], changes: SymbolChange[] | null, structural: Finding[]): Finding[] {
  const notes = changes
    ? recodedNotes(pairs, changes)
    : pairs
        .flatMap(({ after }) => (after ? notesOf(SourceView.of(after)) : []))
        .map((after) => ({ before: null, after }));
  const isExplained = ({ note, start, task }: Suspect) =>
    structural.some(
      ({ view, at, splices }) =>
        view === note.view &&
        [at, ...splices].some((span) => span.start < start + task.sentence.length && start < span.end),
    );
  const suspects = notes.flatMap(({ before, after }) => suspectsIn(before, after)).filter((one) => !isExplained(one));
  if (suspects.length === 0) return [];
  const contradictions = judge(suspects.map(({ task }) => task));
  return suspects.flatMap((suspect, at) => {
    const contradiction = contradictions[at];
    return contradiction ? findingOf(suspect, contradiction) : [];
  });
}

/** A sentence that the change itself wrote or reworded is its author's word on the new code. */
function suspectsIn(before: Note | null, note: Note): Suspect[] {
  const code = { language: note.view.file.language.id, oldCode: before?.code ?? null, code: note.code };
  const reading = new Reading(code);
  if (before && reading.alterations.length === 0) return [];
  const old = before && new Set(sentencesOf(before).map(gistOf));
  return sentencesOf(note).flatMap(({ start, ...sentence }) =>
    (!old || old.has(gistOf(sentence))) && reading.clashes(sentence).length > 0
      ? { note, start, task: { ...code, ...sentence } }
      : [],
  );
}

function findingOf({ note, start, task }: Suspect, contradiction: Contradiction): Finding {
  const { view, symbol, firstLine } = note;
  const { confidence, line, instead, replacement } = contradiction;
  const at = { start: start + contradiction.start, end: start + contradiction.end };
  const words = task.sentence.slice(contradiction.start, contradiction.end).replaceAll('`', '').replace(/\s+/g, ' ');
  const isChange = task.oldCode !== null;
  return {
    kind: 'meaning-changed',
    fragment: words,
    detail: `It says \`${words}\`, but the code ${isChange ? 'now ' : ''}${instead}.`,
    at,
    splices: replacement === null ? [] : [{ ...at, text: replacement }],
    view,
    symbol: symbol ?? view.symbolAt(at.start),
    cause: isChange ? { path: view.file.path, line: firstLine + line } : null,
    belief: confidence,
  };
}
