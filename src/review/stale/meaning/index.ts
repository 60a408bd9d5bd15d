// Finds the sentences that the code contradicts, cheapest step first.
import type { FilePair } from '../../change/read-files.ts';
import type { SymbolChange } from '../../change/symbol-changes.ts';
import type { Skipped } from '../../report.ts';
import type { Tools } from '../find.ts';
import type { Finding } from '../finding.ts';
import { refuted } from './facts/index.ts';
import type { Judge } from './model/index.ts';
import { allNotes, recodedNotes } from './notes.ts';
import { findingAt, suspectOf, unexplained } from './suspects.ts';

export interface MeaningOptions {
  /** Without it no model is asked, whatever the settings say. */
  judge?: Judge;
  /** What the other checks found. A sentence that holds one of these is left to it. */
  structural: Finding[];
  /** Whether a finding could be reported. It is asked before any work, and may note why not. */
  isWanted(finding: Omit<Finding, 'detail'>): boolean;
}

/** With `changes` null, there is no old version. */
export async function falseSentences(
  { parser, settings: { meaning } }: Tools,
  pairs: FilePair[],
  changes: SymbolChange[] | null,
  { judge, structural, isWanted }: MeaningOptions,
): Promise<{ findings: Finding[]; skipped: Skipped[] }> {
  const isAsked = asksModel(meaning, changes !== null);
  if (!changes && !(isAsked && judge)) return { findings: [], skipped: [] };
  const suspects = unexplained((changes ? recodedNotes(pairs, changes) : allNotes(pairs)).map(suspectOf), structural);
  const facts = await refuted(parser, suspects);
  const findings = facts.filter(isWanted);
  const left = (isAsked && judge ? unexplained(suspects, facts) : []).flatMap((suspect) => {
    const sentences = suspect.sentences.filter((sentence) => isWanted(findingAt(suspect.after, sentence, null)));
    return sentences.length > 0 ? { ...suspect, sentences } : [];
  });
  if (!judge || left.length === 0) return { findings, skipped: [] };
  const found = await (await import('./model/index.ts')).judged(judge, left);
  return { findings: [...findings, ...found.findings], skipped: found.skipped };
}

export function asksModel(meaning: Tools['settings']['meaning'], isChange: boolean): boolean {
  return meaning === 'always' || (meaning === 'changes' && isChange);
}
