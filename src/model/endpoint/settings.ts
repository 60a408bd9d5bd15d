import { RunnerError } from '../../../model-runner/errors.ts';

/** A server that speaks OpenAI's chat completions. Only the operator's environment names one. */
export interface Endpoint {
  url: URL;
  model: string;
  key: string | null;
  timeoutSeconds: number;
}

const DEFAULT_TIMEOUT_SECONDS = 120;
const MAX_TIMEOUT_SECONDS = 3600;

export function readEndpoint(env: NodeJS.ProcessEnv): Endpoint {
  const { DOCWREN_WRITER_URL: base = '', DOCWREN_WRITER_MODEL: model, DOCWREN_WRITER_KEY: key } = env;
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
