import type { Field, Phrase } from '../../model-runner/protocol.ts';
import type { DocContent, DocEntry, DocSection } from '../comments/index.ts';
import type { CodeSymbol, Parameter } from '../languages/index.ts';
import type { Entry } from '../memory/index.ts';
import { foreignNames, repeatsName, type Vocabulary } from './grounding.ts';
import type { Draft } from './write.ts';

/** A signature longer than this gets its summary alone: that many guesses would hold a wrong one. */
const MAX_FIELDS = 16;
/** A field's confidence is its tokens' mean probability, and so is not on the scale of a summary's, which is calibrated. */
const MIN_FIELD_CONFIDENCE = 0.45;

/** The parts of a comment that follow its summary. The parser names them; only their descriptions are written. */
export class Details {
  /** What the model is asked to describe. */
  readonly fields: Field[] = [];
  readonly #asked: DocEntry[] = [];
  readonly #content: Omit<DocContent, 'summary'>;

  constructor(symbol: CodeSymbol, sections: ReadonlySet<DocSection>, lookUp: (parameter: Parameter) => string | null) {
    const ask = (kind: Field['kind'], name: string | null, type: string | null): DocEntry => {
      const entry = { name, type, description: '' };
      this.fields.push({ kind, name, type });
      this.#asked.push(entry);
      return entry;
    };
    const parameter = (declared: Parameter): DocEntry => {
      const { name, type, optional, variadic, fields } = declared;
      const known = name === null ? '' : lookUp(declared);
      const entry = known === null ? ask('parameter', name, type) : { name, type, description: known };
      return Object.assign(entry, {
        optional: optional || declared.default !== null,
        variadic,
        fields: fields?.map(parameter),
      });
    };
    const wanted = <T>(section: DocSection, items: T[]) => (sections.has(section) ? items : []);
    this.#content = {
      typeParameters: wanted('parameters', symbol.typeParameters).map((name) => ask('typeParameter', name, null)),
      parameters: wanted('parameters', symbol.parameters).map(parameter),
      returns: wanted('returns', symbol.returns).map(({ name, type }) => ask('returns', name, type)),
      yields: wanted('returns', symbol.yields ? [symbol.yields] : []).map(({ type }) => ask('yields', null, type)),
      throws: wanted('throws', symbol.throws).map((type) => ask('throws', null, type)),
    };
    if (this.fields.length > MAX_FIELDS) this.fields.length = 0;
  }

  /** The whole comment. A description that `accept` turns down is left empty, and so is not written. */
  fill(summary: string, phrases: Phrase[], accept: (phrase: Phrase, field: Field) => string): DocContent {
    this.fields.forEach((field, index) => {
      const [entry, phrase] = [this.#asked[index], phrases[index]];
      if (entry && phrase) entry.description = accept(phrase, field);
    });
    return { summary, ...this.#content };
  }
}

/** Whether the model's description of a field is whole, true to the symbol's names, and (unless `all`) says something. */
export function isSound(
  phrase: Phrase,
  field: Field,
  context: { draft: Draft<Entry>; vocabulary: Vocabulary; minConfidence: number; all: boolean },
): boolean {
  if (!phrase.text || !phrase.complete) return false;
  if (foreignNames(phrase.text, context.vocabulary, context.draft.references).length > 0) return false;
  if (repeatsName(phrase.text, [])) return false;
  const isSure = context.minConfidence === 0 || phrase.confidence >= MIN_FIELD_CONFIDENCE;
  return context.all || (isSure && !repeatsName(phrase.text, [field.name, field.type, field.kind]));
}
