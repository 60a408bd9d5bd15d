import type { FileDetails } from '../../../languages/index.ts';
import type { Comparison } from '../../change/differences/index.ts';
import type { FilePair, SourceFile } from '../../change/read-files.ts';
import type { SymbolChange } from '../../change/symbol-changes.ts';
import type { BreakingChange } from '../report.ts';
import { symbolsByName } from '../symbols.ts';

/** How the uses of what broke are written. */
export interface Use {
  /** The name that they give. */
  name: string;
  container: string | null;
  /** The file that declared it. */
  file: Pick<SourceFile, 'path' | 'language' | 'text'>;
  /** `gone`: every use fails. `hidden`: those in other files. `called`: the calls. `stored`: a table or a column. */
  how: 'gone' | 'hidden' | 'called' | 'stored';
  /** Whether a call with this list of arguments must change. */
  isAffected?(list: string): boolean;
}

export interface Break extends Omit<BreakingChange, 'callers'> {
  use: Use | null;
  /** Whether several files may declare the one thing. */
  isShared?: boolean;
}

/** What the rest of the change says of a name. */
export class Surroundings {
  readonly #successors: Map<SourceFile | null, SourceFile | null>;
  readonly #changes = new Map<string, SymbolChange>();

  private constructor(
    pairs: FilePair[],
    paired: SymbolChange[],
    readonly comparison: Comparison,
    private readonly details: Map<SourceFile, FileDetails | null>,
  ) {
    this.#successors = new Map(pairs.map(({ before, after }) => [before, after]));
    for (const change of paired) {
      const { before, after } = change;
      if (before) this.#changes.set(`old ${before.file.path} ${before.symbol.qualifiedName}`, change);
      if (after) this.#changes.set(`new ${after.file.path} ${after.symbol.qualifiedName}`, change);
    }
  }

  static async of(pairs: FilePair[], paired: SymbolChange[], comparison: Comparison): Promise<Surroundings> {
    const files = pairs.flatMap(({ after }) => after ?? []);
    const details = await Promise.all(files.map(async (file) => [file, await comparison.detailsOf(file)] as const));
    return new Surroundings(pairs, paired, comparison, new Map(details));
  }

  /** What became of the type that held a member in the old file, or holds it in the new. */
  holder(side: 'old' | 'new', file: SourceFile, container: string | null): SymbolChange | undefined {
    return this.#changes.get(`${side} ${file.path} ${container}`);
  }

  /** The new version of an old file. */
  successor(file: SourceFile): SourceFile | null {
    return this.#successors.get(file) ?? null;
  }

  /** Whether an old file's new version still offers the name: as a symbol, a value, or something that it imports. */
  stillOffers(file: SourceFile, container: string | null, name: string): boolean {
    const now = this.successor(file);
    if (!now) return false;
    const { values = [], rest } = this.details.get(now) ?? {};
    const imports = now.language.id === 'python' && container === null ? (rest?.steps ?? []) : [];
    return (
      symbolsByName(now)
        .get(container ? `${container}.${name}` : name)
        ?.some(({ visibility }) => visibility !== 'private') ||
      values.some((value) => value.name === name && value.container === container && value.visibility !== 'private') ||
      imports.some(({ role, words }) => role === 'import' && words.includes(name))
    );
  }
}
