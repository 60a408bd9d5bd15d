import { type DocContent, type DocEntry, readComment } from '../../comments/index.ts';
import { type CodeSymbol, languageById, type Trait } from '../../languages/index.ts';
import { draftAt, type Field } from '../../review/candidate.ts';
import type { SourceFile } from '../../review/change/read-files.ts';
import { foreignNames, Vocabulary } from '../../review/verify/name-guard.ts';
import { repeatsName } from '../../review/verify/plain.ts';
import { Sections } from '../../review/write/fields.ts';
import type { Print } from './duplicates.ts';
import { type Junk, junkIn } from './junk.ts';
import { qualityOf } from './quality.ts';
import type { CorpusRow, DescribedField } from './row.ts';

const UNFIT: Trait[] = ['test', 'syntax-error', 'ignored'];
const ALL_SECTIONS = new Set(['parameters', 'returns', 'throws'] as const);

/** A row, with what tells its copies. */
export interface Pair extends Print {
  row: CorpusRow;
}

export type Rejection = Junk | 'repeats-name' | 'foreign-name';

/** A symbol's row, or why its comment makes none. Null when it has no comment to judge. */
export function pairOf(repo: string, file: SourceFile, symbol: CodeSymbol): Pair | Rejection | null {
  if (!symbol.doc || symbol.traits.some((trait) => UNFIT.includes(trait))) return null;
  const { language } = file.parsed;
  const { content, inherits } = readComment(symbol.doc.text, languageById(language).styles);
  if (inherits) return 'inherited';
  const { summary } = content;
  const { subject, related } = draftAt({ file, symbol });
  const vocabulary = new Vocabulary({ subject, related });
  const rejection = rejectionOf(summary, [subject.name], vocabulary);
  if (rejection) return rejection;
  if (!isSentence(summary, symbol, language)) return 'fragment';
  const described = { ...subject, register: 'statement' as const, summary };
  const row = {
    id: `${repo}:${file.path}:${symbol.key}`,
    repo,
    ...described,
    related,
    fields: describedFields(symbol, content, vocabulary),
    quality: qualityOf(described),
  };
  return { row, sketch: symbol.sketch };
}

/** Two words are a label. A Go comment that does not open with the name is most often a remark, or left from a rename. */
function isSentence(summary: string, { name }: CodeSymbol, language: string): boolean {
  const words = summary.split(' ');
  return words.length > 2 && (language !== 'go' || words.slice(0, 2).includes(name));
}

function rejectionOf(text: string, names: (string | null)[], vocabulary: Vocabulary): Rejection | null {
  const junk = junkIn(text);
  if (junk) return junk;
  if (repeatsName(text, names)) return 'repeats-name';
  return foreignNames(text, vocabulary, []).length > 0 ? 'foreign-name' : null;
}

/** Of the fields that the product would ask for, those that the comment describes well. */
function describedFields(symbol: CodeSymbol, content: DocContent, vocabulary: Vocabulary): DescribedField[] {
  const { fields } = new Sections(symbol, ALL_SECTIONS, () => null);
  return fields.flatMap((field) => {
    const siblings = fields.filter(({ kind }) => kind === field.kind);
    const description = firstSentence(entryFor(field, siblings, content)?.description ?? '');
    return rejectionOf(description, [field.name, field.type, field.kind], vocabulary)
      ? []
      : [{ ...field, description }];
  });
}

function entryFor(field: Field, siblings: Field[], content: DocContent): DocEntry | undefined {
  const lastPart = (name: string | null) => name?.split(/[.\\:]/).at(-1);
  const named = (entries: DocEntry[]) => entries.find(({ name }) => name !== null && name === field.name);
  const inPlace = (entries: DocEntry[]) =>
    entries.length === siblings.length ? entries[siblings.indexOf(field)] : undefined;
  switch (field.kind) {
    case 'parameter':
      return named(content.parameters.flatMap((entry) => [entry, ...(entry.fields ?? [])]));
    case 'typeParameter':
      return named(content.typeParameters);
    case 'returns':
      return named(content.returns) ?? inPlace(content.returns);
    case 'yields':
      return inPlace(content.yields);
    case 'throws':
      return content.throws.find(({ type }) => lastPart(type) === lastPart(field.type));
  }
}

/** The model writes one sentence for a field. */
function firstSentence(description: string): string {
  return description.replace(/\s+/g, ' ').split(/(?<=\.)(?<!\b(?:e\.g|i\.e|vs)\.) (?=[\p{Lu}(`])/u, 1)[0] ?? '';
}
