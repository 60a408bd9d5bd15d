import { type Dispatcher, RetryAgent } from 'undici';
import { z } from 'zod';
import { RunnerError, rootCause } from '../../../model-runner/errors.ts';
import { exchange, proxyAgent } from '../../../model-runner/http/exchange.ts';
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

/** What to leave out next when a server does not say what it refuses. The least known come first. */
const SUSPECTS = [
  ['chat_template_kwargs', 'reasoning_effort'],
  ['logprobs', 'seed'],
  ['temperature', 'max_tokens', 'max_completion_tokens'],
];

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
  #refused = new Set<string>();
  /** Unknown until a reply has ended by itself. */
  #thinks: boolean | undefined;

  constructor(private readonly endpoint: Endpoint) {
    // `#post` sets the one deadline. A proxy could not reach this machine's own server.
    const limits = { headersTimeout: 0, bodyTimeout: 0, maxResponseSize: MAX_REPLY_BYTES };
    const direct = LOOPBACK.test(endpoint.url.hostname) && { noProxy: '*' };
    const retries = { methods: ['POST'], statusCodes: [429, 502, 503, 504, 529], maxRetries: 3, throwOnError: false };
    this.#dispatcher = new RetryAgent(proxyAgent({ ...limits, ...direct }), retries);
  }

  async complete(task: GenerateTask, signal?: AbortSignal): Promise<Completion> {
    const isShort = !this.#thinks;
    const completion = await this.#ask(task, isShort ? 2 * task.maxTokens : THINKING_TOKENS, signal);
    if (!completion.isCut) this.#thinks ||= completion.hasThoughts;
    if (!isShort || !completion.isCut) return completion;
    // A model that does not think has only run on, past the sentence that is wanted.
    if (this.#thinks === false && completion.text && !completion.hasThoughts) return { ...completion, ranOn: true };
    // Thoughts need not open with a tag, and a hosted model's show only as an empty reply.
    const longer = await this.#ask(task, THINKING_TOKENS, signal);
    if (longer.hasThoughts || !completion.text) this.#thinks = true;
    else if (!longer.isCut) this.#thinks = false;
    return longer;
  }

  async #ask(task: GenerateTask, limit: number, signal?: AbortSignal): Promise<Completion> {
    const messages = task.messages.map(({ role, content, passages = [] }) => ({
      role,
      content: asText(content + passages.join('')),
    }));
    const refused = new Set(this.#refused);
    for (;;) {
      const parameters = Object.entries({
        [refused.has('max_tokens') ? 'max_completion_tokens' : 'max_tokens']: limit,
        temperature: task.variant ? 0.8 : 0,
        ...(task.variant && { seed: task.variant }),
        logprobs: true,
        // Ollama and OpenAI read the first of these, and llama.cpp and vLLM the second.
        reasoning_effort: 'none',
        chat_template_kwargs: { enable_thinking: false },
      }).filter(([name]) => !refused.has(name));
      const request = { model: this.endpoint.model, messages, ...Object.fromEntries(parameters) };
      const reply = await this.#post(request, signal);
      // If it fails with no parameter at all, the fault is in this prompt, and nothing has been learned.
      if (reply.status === 200) this.#refused = refused;
      if (![400, 422].includes(reply.status) || parameters.length === 0) return this.#read(reply);
      const sent = parameters.map(([name]) => name);
      for (const name of blamed(sent, reply.body)) refused.add(name);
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
      // A hosted model keeps its thoughts to itself, and only its name for the limit shows them.
      hasThoughts: Boolean(
        reasoning_content || reasoning || text !== (content ?? '').trim() || this.#refused.has('max_tokens'),
      ),
      tokens: choice.logprobs?.content ?? [],
    };
  }

  #fail(problem: string, remedy: string, Kind: typeof RunnerError = FailedReply): RunnerError {
    return new Kind(`The writer at ${this.endpoint.url.origin} ${problem}.`, remedy);
  }
}

/** Those of the parameters that a refusal names, or else the likeliest. */
function blamed(sent: string[], refusal: unknown): string[] {
  // Some servers quote the whole request as `input`.
  const said = JSON.stringify(refusal, (key, value) => (key === 'input' ? undefined : value));
  const named = sent.filter((name) => said.includes(name));
  return named.length > 0 ? named : (SUSPECTS.find((names) => names.some((name) => sent.includes(name))) ?? sent);
}

/** Servers turn text such as `<|im_end|>` and `</s>` into control tokens, so it is broken up. */
function asText(text: string): string {
  return text.replace(/<(?=[|｜]|\/?(?:s|think|\w+_of_\w+)>)|\[(?=\/?INST\])/g, '$& ');
}
