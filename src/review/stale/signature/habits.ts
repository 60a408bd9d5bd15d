import { posix } from 'node:path';
import { languageOf } from '../../../languages/index.ts';
import type { RepositorySearch } from '../repository-search.ts';
import { isCallable, type SourceView } from '../source-view.ts';
import { blocksOf, type Documented, documented, entryNames, hasEntries, parameterNamed, parametersOf } from './doc.ts';
import { unlisted } from './unlisted.ts';

/** Above this share of comments that list some parameters and not others, doing so is a habit. */
const HABIT_SHARE = 0.15;
/** Neighbouring files are read until this many comments have been seen, or this many files. */
const ENOUGH_COMMENTS = 30;
const MAX_NEIGHBOURS = 8;

/** How fully the comments around a symbol describe their signatures. The same whichever files a run was given. */
export class Habits {
  readonly #samples = new Map<SourceView, Promise<{ doc: Documented; isPartial: boolean }[]>>();

  /** `released` reads the base commit, so that comments which `--write` has just added do not shift a habit. */
  constructor(private readonly released: RepositorySearch) {}

  async leavesParametersOut(doc: Documented): Promise<boolean> {
    const sample = this.#samples.get(doc.view) ?? this.#sample(doc.view);
    this.#samples.set(doc.view, sample);
    const others = (await sample).filter(
      ({ doc: other }) => other.view.file.path !== doc.view.file.path || other.symbol.key !== doc.symbol.key,
    );
    const partial = others.filter(({ isPartial }) => isPartial).length;
    return partial >= 2 && partial > HABIT_SHARE * others.length;
  }

  /** Whether most other comments of the file list their parameters, if any could. */
  listsParameters(doc: Documented): boolean {
    const others = othersOf(doc).filter(({ symbol }) => symbol.parameters.length > 0);
    return others.filter((other) => entryNames(other).length > 0).length * 2 >= others.length;
  }

  /** Whether nearly all other comments of the file that have entries describe their result, if any could. */
  describesResults(doc: Documented): boolean {
    const others = othersOf(doc).filter((other) => other.symbol.returns.length > 0 && hasEntries(other));
    const silent = others.filter((other) => blocksOf(other, 'return', 'returnType').length === 0);
    return silent.length <= HABIT_SHARE * others.length;
  }

  async #sample(view: SourceView) {
    const { path, language } = view.file;
    const sample = listing((await this.released.view(path)) ?? view);
    if (sample.length >= ENOUGH_COMMENTS) return sample;
    const neighbours = (await this.released.tree.paths()).filter(
      (other) => other !== path && posix.dirname(other) === posix.dirname(path) && languageOf(other) === language,
    );
    for (const neighbour of neighbours.slice(0, MAX_NEIGHBOURS)) {
      const other = sample.length < ENOUGH_COMMENTS && (await this.released.view(neighbour));
      if (other) sample.push(...listing(other));
    }
    return sample;
  }
}

function docsOf(view: SourceView): Documented[] {
  return view.file.parsed.symbols.flatMap((symbol) => documented(view, symbol) ?? []);
}

function othersOf(doc: Documented): Documented[] {
  return docsOf(doc.view).filter((other) => other !== doc && isCallable(other.symbol));
}

/** The comments that could be partial: those that list parameters, of which there are several, and only true ones. */
function listing(view: SourceView) {
  return docsOf(view).flatMap((doc) => {
    const parameters = parametersOf(view, doc.symbol);
    const names = entryNames(doc);
    const isSound = names.length > 0 && names.every((name) => parameterNamed(parameters, name, doc.language));
    return isSound && parameters.length > 1 ? [{ doc, isPartial: unlisted(doc).length > 0 }] : [];
  });
}
