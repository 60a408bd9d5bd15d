import type { z } from 'zod';
import { RunnerError, rootCause } from '../errors.ts';
import { type EmbedRequest, ENCODER_ID, type Runner, type WriteRequest, type Writing } from '../protocol.ts';
import { embedReplySchema, failureSchema, MAX_TASKS, MAX_TEXTS, PATH_PREFIX, writeReplySchema } from './wire.ts';

const CHECK_URL = 'Start `docwren runner` there, or correct DOCWREN_RUNNER_URL.';
const DROPPED = ['UND_ERR_SOCKET', 'ECONNRESET', 'EPIPE'];

/** Calls `docwren runner`, splitting work into requests of the size that it accepts. */
export class RemoteRunner implements Runner {
  readonly #base: string;
  readonly #token: string | undefined;
  readonly #closing = new AbortController();

  constructor(url: string, token: string | undefined) {
    const parsed = URL.canParse(url) ? new URL(url) : null;
    if (parsed === null || !['http:', 'https:'].includes(parsed.protocol)) {
      throw new RunnerError('DOCWREN_RUNNER_URL is not an HTTP address.', 'Write it as http://host:port.');
    }
    this.#base = parsed.origin + parsed.pathname.replace(/\/$/, '');
    this.#token = token;
  }

  async embed({ role, texts }: EmbedRequest): Promise<Float32Array[]> {
    const vectors: Float32Array[] = [];
    for (let start = 0; start < texts.length; start += MAX_TEXTS) {
      const reply = await this.#post('embed', { role, texts: texts.slice(start, start + MAX_TEXTS) }, embedReplySchema);
      if (reply.encoder !== ENCODER_ID) {
        throw new RunnerError(
          `The runner at ${this.#base} embeds with ${reply.encoder}, and this docwren with ${ENCODER_ID}.`,
          'Run the same version of docwren on both machines.',
        );
      }
      vectors.push(...reply.vectors.map((vector) => Float32Array.from(vector)));
    }
    return vectors;
  }

  async write(request: WriteRequest): Promise<Writing[]> {
    const writings: Writing[] = [];
    for (let start = 0; start < request.tasks.length; start += MAX_TASKS) {
      const tasks = request.tasks.slice(start, start + MAX_TASKS);
      writings.push(...(await this.#post('write', { ...request, tasks }, writeReplySchema)).writings);
    }
    return writings;
  }

  async close(): Promise<void> {
    this.#closing.abort();
  }

  async #post<T>(call: string, request: object, schema: z.ZodType<T>): Promise<T> {
    const send = () =>
      fetch(this.#base + PATH_PREFIX + call, {
        method: 'POST',
        headers: { 'content-type': 'application/json', ...(this.#token && { authorization: `Bearer ${this.#token}` }) },
        body: JSON.stringify(request),
        redirect: 'error',
        signal: this.#closing.signal,
      });
    // A server drops a connection that lay idle while this process was too busy to notice. No call has side effects.
    const response = await send()
      .catch((error) => (DROPPED.includes(error.cause?.code) ? send() : Promise.reject(error)))
      .catch((error) => {
        throw new RunnerError(`The runner at ${this.#base} did not answer: ${rootCause(error)}.`, CHECK_URL);
      });
    const body = await response.json().catch(() => null);
    const reply = schema.safeParse(body);
    if (response.ok && reply.success) return reply.data;
    const failure = failureSchema.safeParse(body);
    if (failure.success) throw new RunnerError(failure.data.problem, failure.data.remedy);
    throw new RunnerError(`${this.#base} did not answer as a runner does (HTTP ${response.status}).`, CHECK_URL);
  }
}
