import { once } from '../engine/once.ts';
import type { Source } from '../engine/source.ts';
import { addTrait } from '../engine/traits.ts';
import type { CodeSymbol } from '../symbol.ts';

const MODEL_BASE = /^(?:BaseModel|RootModel|GenericModel|BaseSettings|SQLModel)$/;
const MODEL_FIELD = /=\s*(?:pydantic\.)?Field\(|@(?:field_|model_|root_)?validator\b|\bmodel_config\s*=/;
const VIEW_BASE = /(?:APIView|ViewSet)$/;
const HANDLER = /^(?:get|post|put|patch|delete|head|options|list|create|retrieve|(?:partial_)?update|destroy)$/;

const usesPydantic = once(({ text }: Source) => /^\s*(?:from|import) (?:pydantic|sqlmodel)/m.test(text));
const usesItsDataclass = once(({ text }: Source) =>
  /^\s*from pydantic(?:\.v1)?\.dataclasses import .*\bdataclass\b/m.test(text),
);
/** The names under which a file imports a base class of models. */
const aliasesIn = once(({ text }: Source) =>
  [...text.matchAll(/\b(\w+) as (\w+)/g)].flatMap(([, name = '', alias]) => (MODEL_BASE.test(name) ? [alias] : [])),
);

/** Whether a class is a pydantic model, whose docstring is its schema's description. Its base may lie in another file. */
export function isModel(source: Source, supertypes: string[], decorators: string[], body: string): boolean {
  return (
    usesPydantic(source) &&
    (supertypes.some((base) => MODEL_BASE.test(base) || aliasesIn(source).includes(base)) ||
      (supertypes.length > 0 && MODEL_FIELD.test(body)) ||
      decorators.some((text) => /^@pydantic\./.test(text) || (/^@dataclass\b/.test(text) && usesItsDataclass(source))))
  );
}

export type Publisher = 'model' | 'view';

/** Whether a class that is imported from a library is the base of models or of views. */
export function publisherOf(module: string, name: string): Publisher | null {
  if (/^(?:pydantic|sqlmodel)/.test(module) && MODEL_BASE.test(name)) return 'model';
  return VIEW_BASE.test(name) ? 'view' : null;
}

/**
 * Marks the subclasses of a file's models, and its Django REST views with their handlers, which the API's pages show.
 * `bases` are the models and views that it imports.
 */
export function markPublished(symbols: CodeSymbol[], bases = new Map<string, Publisher>()): void {
  const namesOf = (publisher: Publisher) => [...bases.keys()].filter((name) => bases.get(name) === publisher);
  const models = new Set(namesOf('model'));
  const views = new Set<string | null>(namesOf('view'));
  for (const symbol of symbols) {
    const { kind, name, qualifiedName, container, supertypes, traits, code } = symbol;
    if (kind === 'class') {
      if (traits.includes('published') || supertypes.some((base) => models.has(base))) models.add(qualifiedName);
      if (supertypes.some((base) => VIEW_BASE.test(base) || views.has(base))) views.add(qualifiedName);
    }
    const isHandler = views.has(container) && (HANDLER.test(name) || /^\s*@(?:\w+\.)?action\(/m.test(code));
    if (isHandler || models.has(qualifiedName) || views.has(qualifiedName)) addTrait(symbol, 'published');
  }
}
