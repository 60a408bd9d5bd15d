import { readFile } from 'node:fs/promises';
import { isAbsolute } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Agent } from 'undici';
import { z } from 'zod';
import { RunnerError, rootCause } from '../errors.ts';
import {
  type Answer,
  type Backbone,
  type EmbedRequest,
  ENCODER_ID,
  type GenerateTask,
  type ModelId,
  PROTOCOL_VERSION,
  type Request,
  type Runner,
  type ScoreTask,
} from '../protocol.ts';
import { exchange } from './exchange.ts';
import { sentName } from './sent-adapters.ts';
import {
  answersSchema,
  embedReplySchema,
  failureSchema,
  INFO_PATH,
  infoSchema,
  MAX_TASKS,
  MAX_TEXTS,
  PATH_PREFIX,
  prepareReplySchema,
  type RunnerInfo,
  SAME_VERSION,
  UNSENT,
} from './wire.ts';

const CHECK_URL = 'Start `docwren runner` there, or correct DOCWREN_RUNNER_URL.';
const DROPPED = ['ECONNRESET', 'EPIPE', 'UND_ERR_SOCKET'];
/** A call may wait behind a full queue, or a model's download. A greeting may not. */
const FOR_CALLS = new Agent({ headersTimeout: 30 * 60_000 });
const FOR_GREETINGS = new Agent({ headersTimeout: 30_000, bodyTimeout: 30_000 });
/** How long to keep asking a runner whose queue is full. */
const PATIENCE_MS = 10 * 60_000;

class Unsent extends RunnerError {}

/** Calls `docwren runner`, splitting work into requests of the size that it accepts. */
export class RemoteRunner implements Runner {
  readonly #base: string;
  readonly #token: string | undefined;
  readonly #closing = new AbortController();
  #handshake: Promise<RunnerInfo> | undefined;

  constructor(url: string, token: string | undefined) {
    const parsed = URL.canParse(url) ? new URL(url) : null;
    if (parsed === null || !['http:', 'https:'].includes(parsed.protocol)) {
      throw new RunnerError('DOCWREN_RUNNER_URL is not an HTTP address.', 'Write it as http://host:port.');
    }
    this.#base = parsed.origin + parsed.pathname.replace(/\/$/, '');
    this.#token = token;
  }

  /** Refuses a runner of another protocol, before any code is sent to it. */
  async info(): Promise<RunnerInfo> {
    const info = await this.#call(INFO_PATH, undefined, infoSchema);
    if (info.protocol === PROTOCOL_VERSION) return info;
    const problem = `The runner at ${this.#base} speaks protocol ${info.protocol}, and this docwren ${PROTOCOL_VERSION}.`;
    throw new RunnerError(problem, SAME_VERSION);
  }

  prepare(request: { model?: ModelId }, signal?: AbortSignal): Promise<Backbone> {
    return this.#post('prepare', request, prepareReplySchema, signal);
  }

  generate(request: Request<GenerateTask>, signal?: AbortSignal): Promise<Answer[]> {
    return this.#ask('generate', request, signal);
  }

  score(request: Request<ScoreTask>, signal?: AbortSignal): Promise<Answer[]> {
    return this.#ask('score', request, signal);
  }

  async embed({ texts, ...how }: EmbedRequest, signal?: AbortSignal): Promise<Float32Array[]> {
    const vectors: Float32Array[] = [];
    for (let start = 0; start < texts.length; start += MAX_TEXTS) {
      const reply = await this.#post(
        'embed',
        { ...how, texts: texts.slice(start, start + MAX_TEXTS) },
        embedReplySchema,
        signal,
      );
      if (reply.encoder !== ENCODER_ID) {
        throw new RunnerError(
          `The runner at ${this.#base} embeds with ${reply.encoder}, and this docwren with ${ENCODER_ID}.`,
          SAME_VERSION,
        );
      }
      vectors.push(...reply.vectors.map((vector) => Float32Array.from(vector)));
    }
    return vectors;
  }

  async close(): Promise<void> {
    this.#closing.abort();
  }

  async #ask(call: string, request: Request<unknown>, signal?: AbortSignal): Promise<Answer[]> {
    const answers: Answer[] = [];
    const file = request.adapter && isAbsolute(request.adapter.name) ? await readToSend(request.adapter.name) : null;
    const adapter = file ? { ...request.adapter, name: sentName(file) } : request.adapter;
    for (let start = 0; start < request.tasks.length; start += MAX_TASKS) {
      const tasks = request.tasks.slice(start, start + MAX_TASKS);
      const ask = () => this.#post(call, { ...request, adapter, tasks }, answersSchema, signal);
      const reply = await ask().catch(async (error) => {
        if (!(file && error instanceof Unsent)) throw error;
        await this.#post('adapter', { base64: file.toString('base64') }, z.object({}), signal);
        return ask();
      });
      answers.push(...reply.answers);
    }
    return answers;
  }

  async #post<T>(call: string, request: object, schema: z.ZodType<T>, signal?: AbortSignal): Promise<T> {
    try {
      this.#handshake ??= this.info();
      await this.#handshake;
      return await this.#call(PATH_PREFIX + call, request, schema, signal);
    } catch (error) {
      // What answers next time may be another runner.
      this.#handshake = undefined;
      throw error;
    }
  }

  async #call<T>(path: string, request: object | undefined, schema: z.ZodType<T>, given?: AbortSignal): Promise<T> {
    const signal = given ? AbortSignal.any([given, this.#closing.signal]) : this.#closing.signal;
    const dispatcher = request ? FOR_CALLS : FOR_GREETINGS;
    const send = () => exchange(this.#base + path, request, { token: this.#token, signal, dispatcher });
    for (const end = Date.now() + PATIENCE_MS; ; ) {
      // A server drops a connection that lay idle while this process was too busy to notice. No call has side effects.
      const { status, retrySeconds, body } = await send()
        .catch((error) => (DROPPED.includes(error.code) ? send() : Promise.reject(error)))
        .catch((error) => {
          given?.throwIfAborted();
          throw new RunnerError(`The runner at ${this.#base} did not answer: ${rootCause(error)}.`, CHECK_URL);
        });
      if (status === 503 && retrySeconds > 0 && Date.now() + retrySeconds * 1000 < end) {
        await sleep(retrySeconds * 1000, undefined, { signal }).catch(() => {});
        continue;
      }
      const reply = schema.safeParse(body);
      if (status === 200 && reply.success) return reply.data;
      const failure = failureSchema.safeParse(body);
      if (failure.success)
        throw new (status === UNSENT ? Unsent : RunnerError)(failure.data.problem, failure.data.remedy);
      throw new RunnerError(`${this.#base} did not answer as a runner does (HTTP ${status}).`, CHECK_URL);
    }
  }
}

function readToSend(path: string): Promise<Buffer> {
  return readFile(path).catch((error) => {
    throw new RunnerError(
      `The adapter ${path} cannot be read: ${rootCause(error)}.`,
      'Name a file that this user can read.',
    );
  });
}
