import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Ajv2020, type ValidateFunction } from 'ajv/dist/2020.js';
import formats from 'ajv-formats';
import { extract } from 'tar';
import writeFileAtomic from 'write-file-atomic';

const VERSION = '24.0.0';
const DESCRIPTION = 'package/generated/api.github.com.json';
const KEPT_PATHS = /^\/app(\/|$)|^\/repos\/\{owner\}\/\{repo\}\/(pulls|issues|collaborators)/;
const CACHE = fileURLToPath(new URL(`../../node_modules/.cache/docwren/openapi-${VERSION}.json`, import.meta.url));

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

  private constructor(private readonly description: Description) {}

  static async load(): Promise<OpenApi> {
    if (!existsSync(CACHE)) await download();
    return new OpenApi(JSON.parse(await readFile(CACHE, 'utf8')));
  }

  /** Of the templates that fit, the one with the fewest parameters, as `pulls/comments` beats `pulls/{number}`. */
  route(method: string, path: string): Route | undefined {
    const routes = Object.entries(this.description.paths).flatMap(([template, methods]) => {
      const match = new RegExp(`^${template.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`).exec(path);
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
    const schema = schemaOf(operation.responses[status]);
    if (!schema) return `${operation.operationId} never answers ${status}`;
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

/** The package unpacks to 400 MB, so it is no dependency: only the routes near ours are kept. */
async function download(): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'docwren-openapi-'));
  try {
    await promisify(execFile)('npm', ['pack', '--silent', `@octokit/openapi@${VERSION}`], { cwd: folder });
    await extract({ file: join(folder, `octokit-openapi-${VERSION}.tgz`), cwd: folder }, [DESCRIPTION]);
    const whole: Description = JSON.parse(await readFile(join(folder, DESCRIPTION), 'utf8'));
    const paths = Object.fromEntries(Object.entries(whole.paths).filter(([path]) => KEPT_PATHS.test(path)));
    const { schemas, parameters } = whole.components;
    await mkdir(dirname(CACHE), { recursive: true });
    await writeFileAtomic(CACHE, JSON.stringify({ paths, components: { schemas, parameters } }));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
