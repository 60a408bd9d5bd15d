import { z } from 'zod';
import {
  type Answer,
  type Backbone,
  type EmbedRequest,
  type GenerateTask,
  MODEL_IDS,
  type Request,
  type ScoreTask,
} from '../protocol.ts';

export const PATH_PREFIX = '/v1/';
/** The one path that every version of the protocol has. */
export const INFO_PATH = '/info';
export const SAME_VERSION = 'Run the same version of docwren on both machines.';
export const MAX_BODY_BYTES = 16 * 1024 * 1024;
export const MAX_TEXTS = 256;
export const MAX_TASKS = 64;
/** The runner lacks an adapter that the client must send. */
export const UNSENT = 409;

const model = z.enum(MODEL_IDS);
const messages = z.array(
  z.object({
    role: z.enum(['system', 'user', 'assistant']),
    content: z.string(),
    passages: z.array(z.string()).optional(),
  }),
);

function requestOf<Task>(task: z.ZodType<Task>): z.ZodType<Request<Task>> {
  return z.object({
    model,
    adapter: z.object({ name: z.string(), promptVersion: z.int() }).optional(),
    directions: z.array(z.array(z.number())).max(16).optional(),
    tasks: z.array(task).max(MAX_TASKS),
  });
}

export const prepareRequestSchema = z.object({ model: model.optional() });
export const generateRequestSchema = requestOf<GenerateTask>(
  z.object({ messages, maxTokens: z.int().min(1), variant: z.int().min(0).optional() }),
);
export const scoreRequestSchema = requestOf<ScoreTask>(z.object({ messages, text: z.string() }));
export const embedRequestSchema: z.ZodType<EmbedRequest> = z.object({
  role: z.enum(['code', 'summary']),
  texts: z.array(z.string()).max(MAX_TEXTS),
  tuned: z.boolean().optional(),
});
export const adapterRequestSchema = z.object({ base64: z.string() });

export const prepareReplySchema: z.ZodType<Backbone> = z.object({
  model,
  identity: z.string(),
  fallback: z.string().nullable(),
});
export const answersSchema: z.ZodType<{ answers: Answer[] }> = z.object({
  answers: z.array(
    z.object({
      text: z.string(),
      complete: z.boolean(),
      logProbabilities: z.array(z.number()),
      state: z.array(z.number()),
      failure: z.string().optional(),
    }),
  ),
});
export const embedReplySchema = z.object({ encoder: z.string(), vectors: z.array(z.array(z.number())) });

export const infoSchema = z.object({ protocol: z.int(), encoder: z.string(), device: z.string() });
export type RunnerInfo = z.infer<typeof infoSchema>;

export const failureSchema = z.object({ problem: z.string(), remedy: z.string() });
