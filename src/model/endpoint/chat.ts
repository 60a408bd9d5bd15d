import { type Dispatcher, EnvHttpProxyAgent, RetryAgent } from 'undici';
import { z } from 'zod';
import { RunnerError, rootCause } from '../../../model-runner/errors.ts';
import { exchange } from '../../../model-runner/http/exchange.ts';
import type { GenerateTask } from '../../../model-runner/protocol.ts';
import { answerIn, type Completion } from './reply.ts';
import type { Endpoint } from './settings.ts';

/** A failure of one request, which the next may not share. */
export class FailedReply extends RunnerError {}

/** The limit for a model that thinks although it was asked not to. */
const THINKING_TOKENS = 4096;
/** Room for the log-probabilities of such thoughts. */
const MAX_REPLY_BYTES = 4 << 20;
const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;
const UNREACHABLE = ['ECONNREFUSED', 'ENOTFOUND', 'EHOSTUNREACH', 'ENETUNREACH', 'UND_ERR_CONNECT_TIMEOUT'];

const choiceSchema = z.object({
  message: z.object({
    content: z.string().nullish(),
    reasoning_content: z.string().nullish(),
    reasoning: z.string().nullish(),
  }),
  finish_reason: z.string().nullish(),
  logprobs: z
    .object({ content: z.array(z.object({ token: z.string(), logprob: z.number() })).nullish() })
    .nullish()
    .catch(null),
});
const replySchema = z.object({ choices: z.tuple([choiceSchema], choiceSchema) });
const refusalSchema = z.object({ error: z.union([z.object({ message: z.string() }), z.string()]) });

/** Asks one server, and learns as it goes which parameters that refuses and whether its model thinks. */
export class Chat {
  readonly #dispatcher: Dispatcher;
  readonly #refused = new Set<string>();
  #thinks = false;

  constructor(private readonly endpoint: Endpoint) {
    // `#post` sets the one deadline. A proxy could not reach this machine's own server.
    const limits = { headersTimeout: 0, bodyTimeout: 0, maxResponseSize: MAX_REPLY_BYTES };
    const direct = LOOPBACK.test(endpoint.url.hostname) && { noProxy: '*' };
    const retries = { methods: ['POST'], statusCodes: [429, 502, 503], maxRetries: 3, throwOnError: false };
    this.#dispatcher = new RetryAgent(new EnvHttpProxyAgent({ ...limits, ...direct }), retries);
  }

  async complete(task: GenerateTask, signal?: AbortSignal): Promise<Completion> {
    const completion = await this.#ask(task, signal);
    if (this.#thinks || !completion.isCut) return completion;
    // Thoughts need not open with a tag, so any reply that was cut gets a second chance.
    const longer = await this.#ask(task, signal, THINKING_TOKENS);
    this.#thinks = longer.hasThoughts;
    return longer;
  }

  async #ask(task: GenerateTask, signal?: AbortSignal, limit = this.#thinks ? THINKING_TOKENS : 2 * task.maxTokens) {
    const messages = task.messages.map(({ role, content, passages = [] }) => ({
      role,
      content: asText(content + passages.join('')),
    }));
    const optional = () => {
      const all = {
        [this.#refused.has('max_tokens') ? 'max_completion_tokens' : 'max_tokens']: limit,
        temperature: task.variant ? 0.8 : 0,
        ...(task.variant && { seed: task.variant }),
        logprobs: true,
        // Ollama and OpenAI read the first of these, and llama.cpp and vLLM the second.
        reasoning_effort: 'none',
        chat_template_kwargs: { enable_thinking: false },
      };
      return Object.fromEntries(Object.entries(all).filter(([name]) => !this.#refused.has(name)));
    };
    const post = (parameters: object) => this.#post({ model: this.endpoint.model, messages, ...parameters }, signal);
    for (;;) {
      const parameters = optional();
      const reply = await post(parameters);
      if (![400, 422].includes(reply.status)) return this.#read(reply);
      const said = JSON.stringify(reply.body);
      const named = Object.keys(parameters).filter((name) => said.includes(name));
      if (named.length > 0) {
        for (const name of named) this.#refused.add(name);
        continue;
      }
      // Not every server says what it refuses. If the bare request fails too, the fault is in this prompt.
      const bare = await post({});
      if (bare.status === 200)
        for (const name of [...Object.keys(parameters), 'max_completion_tokens']) this.#refused.add(name);
      return this.#read(bare);
    }
  }

  /** A server that is busy is asked again, when it says to, until the deadline. */
  #post(request: object, given?: AbortSignal) {
    const { url, key, timeoutSeconds } = this.endpoint;
    const deadline = AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000));
    const signal = given ? AbortSignal.any([given, deadline]) : deadline;
    return exchange(url, request, { token: key, signal, dispatcher: this.#dispatcher }).catch((error) => {
      given?.throwIfAborted();
      if (deadline.aborted) throw this.#fail(`gave no reply in ${timeoutSeconds} s`, 'Raise DOCWREN_WRITER_TIMEOUT.');
      const kind = UNREACHABLE.includes(error.code) ? RunnerError : FailedReply;
      throw this.#fail(`did not answer: ${rootCause(error)}`, 'Start it, or correct DOCWREN_WRITER_URL.', kind);
    });
  }

  #read({ status, body }: { status: number; body: unknown }): Completion {
    if (status === 429) throw this.#fail('is still over its rate limit', 'Try again later.');
    // Some servers quote the key when they refuse it.
    if ([401, 403].includes(status)) throw this.#fail('refused the key', 'Set DOCWREN_WRITER_KEY.', RunnerError);
    const choice = replySchema.safeParse(body).data?.choices[0];
    if (status !== 200 || !choice) {
      const error = refusalSchema.safeParse(body).data?.error ?? 'not a chat completion';
      const reason = (typeof error === 'string' ? error : error.message).slice(0, 200).replace(/\.$/, '');
      const remedy = 'Check DOCWREN_WRITER_URL and DOCWREN_WRITER_MODEL.';
      throw this.#fail(`answered HTTP ${status}: ${reason}`, remedy, status === 404 ? RunnerError : FailedReply);
    }
    const { content, reasoning_content, reasoning } = choice.message;
    const text = answerIn(content ?? '');
    return {
      text,
      isCut: choice.finish_reason === 'length',
      // A hosted model keeps its thoughts to itself, and only its limit shows them.
      hasThoughts: Boolean(
        reasoning_content || reasoning || text !== content?.trim() || this.#refused.has('max_tokens'),
      ),
      tokens: choice.logprobs?.content ?? [],
    };
  }

  #fail(problem: string, remedy: string, Kind: typeof RunnerError = FailedReply): RunnerError {
    return new Kind(`The writer at ${this.endpoint.url.origin} ${problem}.`, remedy);
  }
}

/** Servers turn text such as `<|im_end|>` and `</s>` into control tokens, so it is broken up. */
function asText(text: string): string {
  return text.replace(/<(?=[|｜]|\/?(?:s|think|\w+_of_\w+)>)|\[(?=\/?INST\])/g, '$& ');
}
