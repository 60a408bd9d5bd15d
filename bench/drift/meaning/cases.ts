import type { JudgeTask } from '../../../model-runner/protocol.ts';
import { digestOf } from '../../../src/languages/identity.ts';
import { claimsOf } from '../../../src/review/stale/meaning/rules/claims.ts';
import { type Clash, Reading } from '../../../src/review/stale/meaning/rules/clashes.ts';
import { gistOf, type Sentence } from '../../../src/review/stale/meaning/sentences.ts';
import type { Project } from './manifest.ts';
import { type Exhibit, readMined } from './mine.ts';

export type Mode = 'change' | 'alone';

/** A sentence that clashes with its code, and what its author did about it. */
export interface Case {
  key: string;
  project: Project;
  exhibit: Exhibit;
  task: JudgeTask;
  reading: Reading;
  clashes: [Clash, ...Clash[]];
  /** `kept`: the sentence stayed, as in a real finding. `corrected`: the same commit took its claim out. */
  fate: 'kept' | 'corrected';
}

/** Copies of a sentence, in other files or cherry-picked, share a key and count once. */
export function keyOf({ repo }: Project, { sentence }: Pick<Sentence, 'sentence'>, about: string): string {
  return digestOf([repo, gistOf({ sentence }), about]).slice(0, 8);
}

/** The project's cases: as a change presents them, or as `check PATHS` does, with the new code alone. */
export function casesOf(project: Project, mode: Mode): Case[] {
  const cases = new Map<string, Case>();
  for (const exhibit of readMined(project).exhibits) {
    const { language, before, after } = exhibit;
    if (mode === 'change' && !before) continue;
    const code = { language, oldCode: mode === 'change' ? (before?.code ?? null) : null, code: after.code };
    const reading = new Reading(code);
    for (const { start: _, ...sentence } of (before ?? after).sentences) {
      const task = { ...code, ...sentence };
      const [first, ...rest] = reading.clashes(task);
      const fate = first && fateOf(task, [first, ...rest], exhibit);
      // Alone, the sentences that stayed must come at their natural rate, so from whole files only.
      if (!first || !fate || (mode === 'alone' && before && fate === 'kept')) continue;
      const key = keyOf(project, sentence, `${mode} ${fate} ${first.was.value} ${first.now.value}`);
      if (!cases.has(key)) cases.set(key, { key, project, exhibit, task, reading, clashes: [first, ...rest], fate });
    }
  }
  return [...cases.values()];
}

/** Null where an edit tells nothing: it mended a typo or the wording and left the claim, or it took every word away. */
function fateOf(task: JudgeTask, clashes: Clash[], { before, after }: Exhibit): Case['fate'] | null {
  if (after.sentences.some((sentence) => gistOf(sentence) === gistOf(task))) return 'kept';
  const old = new Set(before?.sentences.map(gistOf));
  const written = after.sentences.filter((sentence) => !old.has(gistOf(sentence)));
  const stillClaims = clashes.every(({ was }) => written.some((sentence) => claimsOf(was, sentence).length > 0));
  return stillClaims || after.sentences.length === 0 ? null : 'corrected';
}
