import type { DocContent, DocEntry, DocSection } from '../../comments/index.ts';
import type { CodeSymbol, Parameter } from '../../languages/index.ts';
import type { Field } from '../candidate.ts';

/** A signature longer than this gets its summary alone: that many guesses would hold a wrong one. */
const MAX_FIELDS = 16;

/** The parts of a comment that follow its summary. The parser names them; only their descriptions are written. */
export class Sections {
  /** What the model is asked to describe. */
  readonly fields: Field[] = [];
  readonly #entries = new Map<Field, DocEntry>();
  readonly #content: Omit<DocContent, 'summary'>;

  constructor(symbol: CodeSymbol, sections: ReadonlySet<DocSection>, lookUp: (parameter: Parameter) => string | null) {
    const ask = (kind: Field['kind'], name: string | null, type: string | null): DocEntry => {
      const entry = { name, type, description: '' };
      this.#entries.set({ kind, name, type, description: null }, entry);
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
    if (this.#entries.size <= MAX_FIELDS) this.fields.push(...this.#entries.keys());
  }

  /** The whole comment. A field for which `describe` has no words is left empty, and so is not written. */
  fill(summary: string, describe: (field: Field) => string): DocContent {
    for (const [field, entry] of this.#entries) entry.description = describe(field);
    return { summary, ...this.#content };
  }
}
