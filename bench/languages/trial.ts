import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Runner } from '../../model-runner/protocol.ts';
import { readComment } from '../../src/comments/index.ts';
import { languageOf } from '../../src/languages/index.ts';
import type { Skipped } from '../../src/review/report.ts';
import { learnStyle, writeComments } from './docwren.ts';
import { identify, isStrippable, type Located, readSymbols, stripComments } from './symbols.ts';
import type { Exhibit, Judge, Project, Testimony } from './types.ts';
import { compare, type Objections, type Recognition, recognise } from './verdict.ts';
import { commitCopy, copyProject, git } from './workspace.ts';
import { onlyFor, testWriter } from './writers.ts';

/** What the judge made of one run of `suggest --all --write`. */
export interface Verdict extends Objections {
  written: number;
  /** Symbols given a new comment that the tool saw as documented before, and no longer does. */
  detached: string[];
  skipped: Skipped[];
}

/** One project before its judge. Each experiment leaves its copy under `folder`, to be read with `git diff`. */
export class Trial {
  /** How far docwren and the outside tool agree on what the untouched project documents. */
  readonly recognition: Recognition;
  readonly #judge: Judge;
  readonly #project: Project;
  readonly #folder: string;
  readonly #original: Testimony;
  readonly #symbols: Located[];

  static async open(judge: Judge, project: Project, folder: string): Promise<Trial> {
    const exhibit = await copyProject(project, join(folder, 'original'));
    const original = await judge.examine(exhibit);
    if (Object.keys(original.code).length === 0) {
      throw new Error(`${judge.tools} saw no code in ${project.name}:\n${original.errors.slice(0, 5).join('\n')}`);
    }
    return new Trial(judge, project, folder, original, await readSymbols(exhibit));
  }

  private constructor(judge: Judge, project: Project, folder: string, original: Testimony, symbols: Located[]) {
    this.#judge = judge;
    this.#project = project;
    this.#folder = folder;
    this.#original = original;
    this.#symbols = symbols;
    this.recognition = recognise(original.documented, symbols);
  }

  /** Strips every doc comment, and has the test writer put whole comments back. */
  async rewrite(): Promise<Verdict> {
    const exhibit = await this.#copy('stripped');
    await stripComments(exhibit, this.#symbols);
    // With no comment left there is no convention to learn.
    await commitCopy(exhibit, {
      styles: { [this.#judge.language]: this.#project.style },
      sections: ['parameters', 'returns', 'throws'],
    });
    return this.#writeAndJudge(exhibit, testWriter());
  }

  /** Fills the gaps of the untouched project, in the style that docwren learns, and then tries again. */
  async fillGaps(): Promise<Verdict & { learnedStyle: string | null; secondWrite: string[] }> {
    const exhibit = await this.#copy('filled');
    await commitCopy(exhibit);
    const learnedStyle = await learnStyle(exhibit, testWriter(), this.#judge.language);
    const verdict = await this.#writeAndJudge(exhibit, testWriter());
    await git(exhibit.root, 'add', '--all');
    await writeComments(exhibit, testWriter());
    const secondWrite = (await git(exhibit.root, 'diff', '--name-only')).split('\n').filter(Boolean);
    return { ...verdict, learnedStyle, secondWrite };
  }

  /** Hides `count` evenly spaced comments, and has the model write them with the others as its memory. */
  async askModel(model: Runner, count: number): Promise<Verdict & { patch: string }> {
    const plain = this.recognition.agreed.filter(
      (symbol) =>
        isStrippable(symbol) &&
        symbol.traits.every((trait) => trait === 'trivial') &&
        !readComment(symbol.doc?.text ?? '', languageOf(symbol.path)?.styles ?? []).borrows,
    );
    // A prompt has only the name, so choosing a symbol also sends the model its undocumented namesakes.
    const unique = plain.filter(({ key, qualifiedName }) => key === qualifiedName);
    const eligible = unique.length >= count ? unique : plain;
    const step = Math.max(1, Math.floor(eligible.length / count));
    const chosen = eligible.filter((_, index) => index % step === 0).slice(0, count);
    const names = new Set(chosen.map(({ qualifiedName }) => qualifiedName));
    const exhibit = await this.#copy('model');
    await stripComments(exhibit, chosen);
    await commitCopy(exhibit);
    const verdict = await this.#writeAndJudge(exhibit, onlyFor(model, names));
    return { ...verdict, patch: await git(exhibit.root, 'diff') };
  }

  /** Makes the judge's bad edit to the file with the most documented symbols. */
  async sabotage(): Promise<Objections> {
    const exhibit = await this.#copy('sabotaged');
    const weight = (file: string) => this.#original.documented.filter(({ path }) => path === file).length;
    const victim = join(
      exhibit.root,
      exhibit.files.reduce((a, b) => (weight(b) > weight(a) ? b : a)),
    );
    await writeFile(victim, this.#judge.sabotage(await readFile(victim, 'utf8')));
    return compare(this.#original, await this.#judge.examine(exhibit));
  }

  #copy(name: string): Promise<Exhibit> {
    return copyProject(this.#project, join(this.#folder, name));
  }

  async #writeAndJudge(exhibit: Exhibit, writer: Runner): Promise<Verdict> {
    const { suggestions, skipped } = await writeComments(exhibit, writer);
    const edited = suggestions.filter(({ edit }) => edit);
    const written = edited.filter(({ reason }) => reason === 'missing').map(identify);
    // Repairing a person's comment can uncover another of its faults. One written anew has no such excuse.
    const excuses = (this.#original.unchecked ?? []).filter((start) =>
      edited.some(({ reason, path, symbol }) => reason === 'stale' && start.startsWith(path) && start.includes(symbol)),
    );
    const testimony = await this.#judge.examine(exhibit);
    const before = new Set(this.recognition.agreed.map(identify));
    const after = new Set(recognise(testimony.documented, await readSymbols(exhibit)).agreed.map(identify));
    const { changed, errors } = compare(this.#original, testimony);
    return {
      changed,
      errors: errors.filter((error) => !excuses.some((start) => error.startsWith(start))),
      written: written.length,
      detached: edited.map(identify).filter((symbol) => before.has(symbol) && !after.has(symbol)),
      skipped,
    };
  }
}
