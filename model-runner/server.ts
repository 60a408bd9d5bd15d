import { createHash, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { z } from 'zod';
import { RunnerError, rootCause, toFailure } from './errors.ts';
import { embedRequestSchema, MAX_BODY_BYTES, PATH_PREFIX, writeRequestSchema } from './http/wire.ts';
import { ADAPTER_NAME, ENCODER_ID, PROTOCOL_VERSION, type Runner } from './protocol.ts';

export interface ServeOptions {
  /** Loopback by default. Any other address needs a token. */
  host?: string;
  /** 0, the default, takes a free port. */
  port?: number;
  token?: string;
}

export interface RunnerServer {
  url: string;
  /** Stops listening. The runner stays open. */
  close(): Promise<void>;
}

const LOOPBACK_HOSTS = ['127.0.0.1', '::1', 'localhost'];
const SAME_VERSION = 'Run the same version of docwren on both machines.';

class Refusal extends RunnerError {
  readonly status: number;

  constructor(status: number, problem: string, remedy: string) {
    super(problem, remedy);
    this.status = status;
  }
}

/** Serves a runner over HTTP, for `openRunner({ url })` to call. */
export async function serveRunner(runner: Runner, options: ServeOptions = {}): Promise<RunnerServer> {
  const { port = 0, token } = options;
  const host = options.host || '127.0.0.1';
  if (!token && !LOOPBACK_HOSTS.includes(host)) {
    throw new RunnerError(
      `Anyone who can reach ${host} could use the runner, as it has no token.`,
      'Set DOCWREN_RUNNER_TOKEN to the same secret here and where docwren runs.',
    );
  }
  const server = createServer((request, response) => {
    answer(runner, request, token).then(
      (reply) => send(response, 200, reply),
      (error) => send(response, error instanceof Refusal ? error.status : 500, toFailure(error)),
    );
  });
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    throw new RunnerError(`The runner cannot listen: ${rootCause(error)}.`, 'Choose another --host or --port.');
  }
  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

async function answer(runner: Runner, request: IncomingMessage, token: string | undefined): Promise<object> {
  if (token && !isSameSecret(request.headers.authorization ?? '', `Bearer ${token}`)) {
    throw new Refusal(
      401,
      'The runner refused the token.',
      'Set DOCWREN_RUNNER_TOKEN to the one that it started with.',
    );
  }
  switch (`${request.method} ${request.url}`) {
    case `POST ${PATH_PREFIX}embed`: {
      const vectors = await runner.embed(await readBody(request, embedRequestSchema));
      return { encoder: ENCODER_ID, vectors: vectors.map((vector) => [...vector]) };
    }
    case `POST ${PATH_PREFIX}write`: {
      const body = await readBody(request, writeRequestSchema);
      if (body.adapter !== null && !ADAPTER_NAME.test(body.adapter)) {
        throw new Refusal(
          400,
          'Over HTTP the runner takes an adapter by name, and never by path.',
          'Unset DOCWREN_RUNNER_URL to use a file on this machine.',
        );
      }
      return { writings: await runner.write(body) };
    }
    default:
      throw new Refusal(404, `The runner speaks protocol ${PROTOCOL_VERSION}, which has no such call.`, SAME_VERSION);
  }
}

async function readBody<T>(request: IncomingMessage, schema: z.ZodType<T>): Promise<T> {
  // A web page cannot send this type to another origin unasked, which protects a loopback runner with no token.
  if (!request.headers['content-type']?.startsWith('application/json')) {
    throw new Refusal(415, 'The request is not marked as JSON.', 'Send Content-Type: application/json.');
  }
  const length = request.headers['content-length'];
  if (length === undefined) throw new Refusal(411, 'The request has no length.', 'Send Content-Length.');
  if (Number(length) > MAX_BODY_BYTES) {
    throw new Refusal(413, `The request is over ${MAX_BODY_BYTES / 2 ** 20} MiB.`, 'Send less at a time.');
  }
  const body = await json(request).catch(() => {
    throw new Refusal(400, 'The request is not valid JSON.', SAME_VERSION);
  });
  const parsed = schema.safeParse(body);
  if (parsed.success) return parsed.data;
  const { path, message } = parsed.error.issues[0] as z.core.$ZodIssue;
  throw new Refusal(400, `The request is not valid at "${z.core.toDotPath(path)}": ${message}.`, SAME_VERSION);
}

function isSameSecret(given: string, expected: string): boolean {
  const digest = (text: string) => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(given), digest(expected));
}

function send(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}
