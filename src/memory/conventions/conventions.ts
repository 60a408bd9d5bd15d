import { posix } from 'node:path';
import { type CommentFormat, type DocSection, type StyleId, sectionsOf } from '../../comments/index.ts';
import { type Settings, settingsFor } from '../../config/index.ts';
import type { Tree } from '../../git/index.ts';
import { type CodeSymbol, isValue, LANGUAGES, languageById } from '../../languages/index.ts';
import { type LinterConfigs, readLinterConfigs, type Stated } from './configs/index.ts';
import { COUNTED_APART, type Counts, parametersQuestion } from './counts.ts';
import { documents, documentsAll, kindsDocumented } from './coverage.ts';
import { Evidence, foldersOf, tally } from './evidence.ts';
import type { Mood } from './mood.ts';
import { phrase, punctuate } from './phrase.ts';
import { type Resolved, resolve, SECTION_SHARE } from './resolve.ts';

/** Fewer comments on one kind of symbol show no convention of its own. */
const KIND_VOTES = 3;

/** A person's comment is added to only where this share of the comments have the section, of at least so many. */
const COMPLETE = { share: 0.8, votes: 5 };

interface ObservedFile {
  path: string;
  language: string;
  counts: Counts;
}

/** How comments are written in one file. */
export interface Convention {
  format: CommentFormat;
  mood: Mood;
  sections: Set<DocSection>;
  english: boolean;
  /** Whether overrides usually carry a tag such as `@inheritdoc`. */
  inheritTag: boolean;
  /** Whether the project documents such symbols at all. Null when there is too little to go on. */
  documents(symbol: CodeSymbol): boolean | null;
  /** `format`, but as this symbol needs it, or as values have it. */
  formatFor(symbol: CodeSymbol): CommentFormat;
  /** `sections`, less the parameters where the project leaves them out on such symbols. */
  sectionsFor(symbol: CodeSymbol): Set<DocSection>;
  /** The sections that a linter or the settings demand of a comment that exists, and those that nearly all others have. */
  wantedOf(symbol: CodeSymbol, hasEntries: boolean): { demanded: DocSection[]; usual: DocSection[] };
  /** Whether nearly all such symbols have a comment. */
  documentsAll(symbol: CodeSymbol): boolean;
  /** A summary in the project's mood, with its capital and full stop. */
  phrase(summary: string, symbol: CodeSymbol): string;
  /** The description of a parameter, result or exception, begun and ended as the project does. */
  describe(description: string): string;
}

/** The conventions of one language in one folder, for people to read. */
export interface ConventionRow {
  language: string;
  /** `.` for the whole repository. */
  folder: string;
  style: StyleId;
  mood: Mood;
  width: number;
  opener: string;
  sections: DocSection[];
  /** Kinds of symbol, such as `public class`. One in neither list is too rare to tell. */
  documents: string[];
  skips: string[];
  english: boolean;
  inheritTag: boolean;
  from: Resolved['from'];
}

/** Learns from the given files' counts and from the linter configs in `tree`, which are read and never run. */
export async function learnConventions(input: {
  files: ObservedFile[];
  tree: Tree;
  settings: Settings;
}): Promise<Conventions> {
  return new Conventions(input.files, await readLinterConfigs(input.tree), input.settings);
}

export class Conventions {
  readonly #tallies = new Map<string, Map<string, Counts>>();

  constructor(
    private readonly files: ObservedFile[],
    private readonly configs: LinterConfigs,
    private readonly settings: Settings,
  ) {
    for (const { id } of LANGUAGES) this.#tallies.set(id, tally(files.filter((file) => file.language === id)));
  }

  for(path: string, languageId: string): Convention {
    const { format, voice, entries, sections, english, inheritTag, from, evidence, stated } = this.#resolve(
      path,
      languageId,
    );
    return {
      format,
      mood: voice.mood,
      sections: new Set(sections),
      english,
      inheritTag,
      documents: (symbol) => documents(evidence, symbol),
      formatFor: (symbol) => {
        if (!isValue(symbol)) return format;
        return {
          ...format,
          opener: evidence.isUsual('sphinxValues') && languageId === 'python' ? '#:' : format.opener,
          oneLine: evidence.isUsual('oneLineValues') ?? format.oneLine,
          summaryTag: symbol.slot?.summaryTag ?? format.summaryTag,
        };
      },
      sectionsFor: (symbol) => {
        const describes = evidence.isUsual(parametersQuestion(symbol), SECTION_SHARE, KIND_VOTES);
        const isBare = from.sections === 'inferred' && describes === false;
        return new Set(sections.filter((section) => !isBare || section !== 'parameters'));
      },
      wantedOf: (symbol, hasEntries) => {
        const chosen = settingsFor(this.settings, path).sections;
        const possible = sectionsOf(format.style).filter((section) => chosen?.includes(section) ?? true);
        const demands: unknown[] = hasEntries ? ['always', 'listed'] : ['always'];
        const questionOf = (section: DocSection) =>
          section === 'parameters' && COUNTED_APART.includes(symbol.kind) ? parametersQuestion(symbol) : section;
        return {
          demanded: possible.filter((section) => chosen || demands.includes(stated[section]?.value)),
          usual: possible.filter((section) => evidence.isUsual(questionOf(section), COMPLETE.share, COMPLETE.votes)),
        };
      },
      documentsAll: (symbol) => documentsAll(evidence, symbol),
      phrase: (summary, symbol) => phrase(summary, symbol, voice),
      describe: (description) => punctuate(description, entries),
    };
  }

  /** A row for each language, and one for each folder that differs from its parent. */
  describe(): ConventionRow[] {
    const rows: ConventionRow[] = [];
    const seen = new Map<string, string>();
    const ordered = this.files.toSorted((a, b) => (`${a.language} ${a.path}` < `${b.language} ${b.path}` ? -1 : 1));
    for (const { path, language } of ordered) {
      let parent: string | undefined;
      for (const folder of foldersOf(path)) {
        const key = `${language} ${folder}`;
        if (!seen.has(key)) {
          const { from, ...values } = this.#valuesAt(posix.join(folder, `file${posix.extname(path)}`), language);
          seen.set(key, JSON.stringify(values));
          if (seen.get(key) !== parent) rows.push({ language, folder: folder || '.', ...values, from });
        }
        parent = seen.get(key);
      }
    }
    return rows;
  }

  #valuesAt(path: string, language: string): Omit<ConventionRow, 'language' | 'folder'> {
    const { format, voice, sections, english, inheritTag, from, evidence } = this.#resolve(path, language);
    const { style, width, opener } = format;
    const kinds = { documents: kindsDocumented(evidence, true), skips: kindsDocumented(evidence, false) };
    return { style, mood: voice.mood, width, opener, sections, ...kinds, english, inheritTag, from };
  }

  #resolve(path: string, languageId: string): Resolved & { evidence: Evidence; stated: Stated } {
    const language = languageById(languageId);
    const evidence = new Evidence(this.#tallies.get(languageId), path);
    const stated = this.configs.statedFor(path, language.id);
    return { ...resolve({ language, settings: settingsFor(this.settings, path), stated, evidence }), evidence, stated };
  }
}
