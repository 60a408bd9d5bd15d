import { Agent, RetryAgent } from 'undici';
import { z } from 'zod';
import { RunnerError, rootCause } from '../errors.ts';
import { exchange } from '../http/exchange.ts';

/** A server that speaks OpenAI's chat completions. Only the operator's environment names one. */
export interface Endpoint {
  url: URL;
  model: string;
  key: string | null;
  timeoutSeconds: number;
}

export interface Message {
  role: 'system' | 'user' | 'assistant';
  content: string;
}

export interface Reply {
  text: string;
  /** Whether the server stopped at the limit of tokens. */
  isCut: boolean;
  /** Empty when the server gives none. */
  tokens: { token: string; logprob: number }[];
}

const DEFAULT_TIMEOUT_SECONDS = 120;
const MAX_TIMEOUT_SECONDS = 3600;
const MAX_TOKENS = 96;
const MAX_REPLY_BYTES = 1 << 20;

const choiceSchema = z.object({
  message: z.object({ content: z.string().nullish() }),
  finish_reason: z.string().nullish(),
  logprobs: z.object({ content: z.array(z.object({ token: z.string(), logprob: z.number() })).nullish() }).nullish(),
});
const replySchema = z.object({ choices: z.array(choiceSchema) });
const refusalSchema = z.object({ error: z.object({ message: z.string() }) });

// `chat` sets the one deadline.
const agent = new Agent({ headersTimeout: 0, bodyTimeout: 0, maxResponseSize: MAX_REPLY_BYTES });
const dispatcher = new RetryAgent(agent, {
  methods: ['POST'],
  statusCodes: [429, 502, 503],
  maxRetries: 3,
  throwOnError: false,
});

export function readEndpoint(env: NodeJS.ProcessEnv): Endpoint | null {
  const { DOCWREN_WRITER_URL: base, DOCWREN_WRITER_MODEL: model, DOCWREN_WRITER_KEY: key } = env;
  if (!base) return null;
  const url = URL.parse(base);
  if (!url || !['http:', 'https:'].includes(url.protocol) || url.username || url.password) {
    throw new RunnerError('DOCWREN_WRITER_URL is not a plain HTTP address.', 'Write it as http://host:port/v1.');
  }
  url.pathname = `${url.pathname.replace(/\/$/, '')}/chat/completions`;
  if (!model) throw new RunnerError('DOCWREN_WRITER_MODEL is not set.', "Set it to the endpoint's name for its model.");
  const timeoutSeconds = Number(env.DOCWREN_WRITER_TIMEOUT || DEFAULT_TIMEOUT_SECONDS);
  if (!(timeoutSeconds > 0 && timeoutSeconds <= MAX_TIMEOUT_SECONDS)) {
    throw new RunnerError('DOCWREN_WRITER_TIMEOUT is not valid.', `Give it in seconds, up to ${MAX_TIMEOUT_SECONDS}.`);
  }
  return { url, model, key: key || null, timeoutSeconds };
}

/** Asks for one reply. A server that is busy is asked again, when it says to, until the deadline. */
export async function chat({ url, model, key, timeoutSeconds }: Endpoint, messages: Message[]): Promise<Reply> {
  const signal = AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000));
  const fail = (problem: string, remedy: string) => new RunnerError(`The writer at ${url.origin} ${problem}.`, remedy);
  const unanswered = (error: unknown) => {
    if (signal.aborted) throw fail(`gave no reply in ${timeoutSeconds} s`, 'Raise DOCWREN_WRITER_TIMEOUT.');
    throw fail(`did not answer: ${rootCause(error)}`, 'Start it, or correct DOCWREN_WRITER_URL.');
  };
  const asked = { model, messages, temperature: 0, max_tokens: MAX_TOKENS, logprobs: true };
  const { status, body } = await exchange(url, asked, { token: key, signal, dispatcher }).catch(unanswered);

  if (status === 429) throw fail('is still over its rate limit', 'Try again later.');
  // Some servers quote the key when they refuse it.
  if ([401, 403].includes(status)) throw fail('refused the key', 'Set DOCWREN_WRITER_KEY.');
  const reply = replySchema.safeParse(body).data;
  if (status !== 200 || !reply) {
    const reason = refusalSchema.safeParse(body).data?.error.message.slice(0, 200) ?? 'not a chat completion';
    throw fail(`answered HTTP ${status}: ${reason}`, 'Check DOCWREN_WRITER_URL and DOCWREN_WRITER_MODEL.');
  }
  const [choice] = reply.choices;
  return {
    text: choice?.message.content ?? '',
    isCut: choice?.finish_reason === 'length',
    tokens: choice?.logprobs?.content ?? [],
  };
}
