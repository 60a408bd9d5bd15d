import { createHash } from 'node:crypto';
import { Ajv2020, type ValidateFunction } from 'ajv/dist/2020.js';
import formats from 'ajv-formats';
import { fromPackage } from './package-cache.ts';

const VERSION = '24.0.0';
const KEPT_PATHS =
  /^\/(app|app-manifests|installation)(\/|$)|^\/repos\/\{owner\}\/\{repo\}($|\/(pulls|issues|collaborators|git))/;

type Schema = { [keyword: string]: unknown };
type Content = { content?: { 'application/json': { schema: Schema } } };

interface Operation {
  operationId: string;
  parameters?: Schema[];
  requestBody?: Content;
  responses: Record<string, Content>;
}

interface Description {
  paths: Record<string, Record<string, Operation>>;
  components: Record<string, Record<string, Schema>>;
}

export interface Route {
  operation: Operation;
  params: Record<string, string>;
}

/** GitHub's own description of its REST API, as a router and as a judge of requests and answers. */
export class OpenApi {
  readonly #bodies = formats.default(new Ajv2020({ strict: false }));
  readonly #queries = formats.default(new Ajv2020({ strict: false, coerceTypes: true }));
  readonly #validators = new Map<string, ValidateFunction>();
  readonly #templates: [RegExp, Record<string, Operation>][];

  private constructor(private readonly description: Description) {
    this.#templates = Object.entries(description.paths).map(([template, methods]) => [
      new RegExp(`^${template.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`),
      methods,
    ]);
  }

  static async load(): Promise<OpenApi> {
    const name = `openapi-${VERSION}-${createHash('sha256').update(KEPT_PATHS.source).digest('hex').slice(0, 8)}.json`;
    const text = await fromPackage(`@octokit/openapi@${VERSION}`, 'generated/api.github.com.json', name, nearOurs);
    return new OpenApi(JSON.parse(text));
  }

  /** Of the templates that fit, the one with the fewest parameters, as `pulls/comments` beats `pulls/{number}`. */
  route(method: string, path: string): Route | undefined {
    const routes = this.#templates.flatMap(([template, methods]) => {
      const match = template.exec(path);
      const operation = methods[method.toLowerCase()];
      const params = Object.entries(match?.groups ?? {}).map(([name, value]) => [name, decodeURIComponent(value)]);
      return match && operation ? [{ operation, params: Object.fromEntries(params) }] : [];
    });
    return routes.sort((a, b) => Object.keys(a.params).length - Object.keys(b.params).length)[0];
  }

  /** What is wrong with a request, or null. Unlike GitHub, it refuses unknown keys: they are misspellings. */
  faultInRequest({ operation }: Route, query: URLSearchParams, body: unknown): string | null {
    const querySchema = () => {
      const parameters = (operation.parameters ?? []).map((parameter) => this.#resolve(parameter));
      const inQuery = parameters.filter((parameter) => parameter.in === 'query');
      return this.#closed({ properties: Object.fromEntries(inQuery.map(({ name, schema }) => [name, schema])) }, true);
    };
    const bodySchema = () => this.#closed(schemaOf(operation.requestBody) ?? { properties: {} }, true);
    return (
      this.#fault(this.#queries, `${operation.operationId} query`, querySchema, Object.fromEntries(query)) ??
      this.#fault(this.#bodies, `${operation.operationId} body`, bodySchema, body)
    );
  }

  /** What is wrong with an answer, or null. The stand-in may leave fields out, but can invent none. */
  faultInAnswer({ operation }: Route, status: number, body: unknown): string | null {
    const response = operation.responses[status];
    if (!response) return `${operation.operationId} never answers ${status}`;
    const schema = schemaOf(this.#resolve(response)) ?? {};
    return this.#fault(this.#bodies, `${operation.operationId} ${status}`, () => this.#closed(schema, false), body);
  }

  #fault(ajv: Ajv2020, name: string, schema: () => Schema, value: unknown): string | null {
    const validate = this.#validators.get(name) ?? ajv.compile(schema());
    this.#validators.set(name, validate);
    if (validate(value)) return null;
    const [error] = validate.errors ?? [];
    return `${name}${error?.instancePath} ${error?.message} ${JSON.stringify(error?.params)}`;
  }

  #resolve(schema: Schema): Schema {
    if (typeof schema.$ref !== 'string') return schema;
    const [, , section = '', name = ''] = schema.$ref.split('/');
    return this.description.components[section]?.[name] as Schema;
  }

  /** Turns OpenAPI's dialect into JSON Schema, with no room for keys that it does not list. */
  #closed(source: Schema, keepRequired: boolean): Schema {
    const { type, nullable, enum: choices, format, required, properties, items, ...rest } = this.#resolve(source);
    const convert = (child: unknown) => this.#closed(child as Schema, keepRequired);
    const schema: Schema = {};
    if (type) schema.type = type;
    if (choices) schema.enum = choices;
    if (format === 'uri' || format === 'date-time') schema.format = format;
    if (required && keepRequired) schema.required = required;
    if (items) schema.items = convert(items);
    if (properties) {
      schema.properties = Object.fromEntries(Object.entries(properties).map(([key, child]) => [key, convert(child)]));
      schema.additionalProperties = rest.additionalProperties ? convert(rest.additionalProperties) : false;
    }
    const alternatives = (rest.oneOf ?? rest.anyOf) as unknown[] | undefined;
    if (alternatives) schema.anyOf = alternatives.map(convert);
    return nullable ? { anyOf: [{ type: 'null' }, schema] } : schema;
  }
}

function schemaOf(holder: Content | undefined): Schema | undefined {
  return holder?.content?.['application/json'].schema;
}

/** The package unpacks to 400 MB, so only the routes near ours are kept. */
function nearOurs(text: string): string {
  const whole: Description = JSON.parse(text);
  const paths = Object.fromEntries(Object.entries(whole.paths).filter(([path]) => KEPT_PATHS.test(path)));
  const { schemas, parameters, responses } = whole.components;
  return JSON.stringify({ paths, components: { schemas, parameters, responses } });
}
