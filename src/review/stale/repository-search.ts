import { CommitTree, GitError, type Tree, WorkingTree } from '../../git/index.ts';
import { type FileRole, rolesByPath } from '../../languages/file-role.ts';
import { languageOf, MAX_FILE_LENGTH } from '../../languages/index.ts';
import type { Workspace } from '../../memory/index.ts';
import { readSource, type SourceFile } from '../change/read-files.ts';
import { namesIn, SourceView } from './source-view.ts';

/** git tries each word in turn, so past this many it is quicker to read every file once. */
const MAX_GREP_WORDS = 64;
const BATCH = 64;
const MAX_ANCESTORS = 12;

/** Finds and parses, on demand, the files of one version in which a word stands. */
export class RepositorySearch {
  readonly #views = new Map<string, Promise<SourceView | null>>();
  readonly #holders = new Map<string, string[]>();

  constructor(
    private readonly workspace: Pick<Workspace, 'repository' | 'parser'>,
    readonly tree: Tree,
    /** Files of that tree that are parsed already. */
    known: SourceFile[],
  ) {
    for (const file of known) this.#views.set(file.path, Promise.resolve(SourceView.of(file)));
  }

  /** Null for a file that cannot be parsed. */
  view(path: string): Promise<SourceView | null> {
    const view =
      this.#views.get(path) ??
      readSource(this.workspace.parser, this.tree, path, true).then((file) =>
        file && !('reason' in file) ? SourceView.of(file) : null,
      );
    this.#views.set(path, view);
    return view;
  }

  roles(paths: string[]): Promise<Map<string, FileRole | 'own' | null>> {
    return rolesByPath(this.tree, paths);
  }

  /** Looks for many words in one pass, after which `holders` answers for each at once. */
  async prepare(words: string[]): Promise<void> {
    const wanted = new Set(words.filter((word) => !this.#holders.has(word)));
    if (wanted.size === 0) return;
    for (const word of wanted) this.#holders.set(word, []);
    const paths = await this.#candidates([...wanted]);
    for (let start = 0; start < paths.length; start += BATCH) {
      const batch = paths.slice(start, start + BATCH);
      const texts = await Promise.all(batch.map((path) => this.text(path)));
      batch.forEach((path, at) => {
        for (const word of namesIn(texts[at] ?? '')) if (wanted.has(word)) this.#holders.get(word)?.push(path);
      });
    }
  }

  /** The text files of any kind that hold the word, in code or not. */
  async holders(word: string): Promise<string[]> {
    await this.prepare([word]);
    return this.#holders.get(word) ?? [];
  }

  /** The types of this name, from the files that look as if they declare one. */
  async types(name: string) {
    if (!/^\w+$/.test(name)) return [];
    const declares = new RegExp(
      String.raw`\b(?:class|interface|struct|trait|contract|record|module|error)\s+${name}\b`,
    );
    const found = [];
    for (const path of (await this.holders(name)).filter(languageOf)) {
      const view = declares.test((await this.text(path)) ?? '') ? await this.view(path) : null;
      const symbols = view?.file.parsed.symbols.filter((symbol) => symbol.name === name) ?? [];
      if (view) found.push(...symbols.filter(({ kind }) => kind !== 'constructor').map((symbol) => ({ view, symbol })));
    }
    return found;
  }

  /** The types of these names and those above them, the nearest first. */
  async ancestors(names: string[]) {
    const lineage = new Set(names);
    const found = [];
    for (const name of lineage) {
      for (const type of await this.types(name)) {
        found.push(type);
        if (lineage.size < MAX_ANCESTORS) for (const parent of type.symbol.supertypes) lineage.add(parent);
      }
    }
    return found;
  }

  async text(path: string): Promise<string | null> {
    return ((await this.tree.size(path)) ?? 0) <= MAX_FILE_LENGTH ? this.tree.read(path) : null;
  }

  async #candidates(words: string[]): Promise<string[]> {
    const { tree } = this;
    const where = tree instanceof CommitTree ? [tree.commit] : tree instanceof WorkingTree ? ['--untracked'] : null;
    if (!where || words.length > MAX_GREP_WORDS) return tree.paths();
    const patterns = words.flatMap((word) => ['-e', word]);
    const options = ['-l', '-z', '-I', '-F', '--no-color', '--no-textconv', '--no-recurse-submodules'];
    const output = await this.workspace.repository
      .git(['grep', ...options, ...patterns, ...where, '--'])
      .catch((error) => {
        // Finding nothing is a failure to git. A clone may also lack its largest files, which hold no source.
        if (error instanceof GitError && /^(?:error: .*: unable to read \w+\n)*$/.test(error.stderr)) return '';
        throw error;
      });
    const prefix = tree instanceof CommitTree ? tree.commit.length + 1 : 0;
    return output
      .split('\0')
      .slice(0, -1)
      .map((path) => path.slice(prefix));
  }
}
