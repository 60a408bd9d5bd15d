import { z } from 'zod';
import {
  COMMENT_PARTS,
  type Contradiction,
  DECODINGS,
  type EmbedRequest,
  type JudgeRequest,
  MODEL_IDS,
  PROTOCOL_VERSION,
  type Sign,
  type WriteRequest,
  type WriteTask,
  type Writing,
} from '../protocol.ts';

export const PATH_PREFIX = `/v${PROTOCOL_VERSION}/`;
/** The one path that every version of the protocol has. */
export const INFO_PATH = '/info';
export const SAME_VERSION = 'Run the same version of docwren on both machines.';
export const MAX_BODY_BYTES = 16 * 1024 * 1024;
export const MAX_TEXTS = 256;
export const MAX_TASKS = 16;
export const MAX_SENTENCES = 64;

const optionalText = z.string().nullable();

export const embedRequestSchema: z.ZodType<EmbedRequest> = z.object({
  role: z.enum(['code', 'summary']),
  texts: z.array(z.string()).max(MAX_TEXTS),
});

const taskSchema: z.ZodType<WriteTask> = z.object({
  language: z.string(),
  path: optionalText,
  name: optionalText,
  kind: optionalText,
  code: z.string(),
  facts: z.array(z.string()),
  references: z.array(z.object({ path: optionalText, name: optionalText, code: z.string(), summary: z.string() })),
  register: z.enum(['statement', 'question']),
  opening: optionalText,
  fields: z.array(
    z.object({
      kind: z.enum(['parameter', 'typeParameter', 'returns', 'yields', 'throws']),
      name: optionalText,
      type: optionalText,
    }),
  ),
  fieldsFrom: z.number().optional(),
});

export const writeRequestSchema: z.ZodType<WriteRequest> = z.object({
  model: z.enum(MODEL_IDS),
  adapter: optionalText,
  decoding: z.enum(DECODINGS).optional(),
  tasks: z.array(taskSchema).max(MAX_TASKS),
});

const phraseSchema = z.object({ text: z.string(), confidence: z.number().min(0).max(1), complete: z.boolean() });

/** Clients of the first release refuse any other key in `evidence`, so later signs travel in `signs`. */
const FIRST_SIGNS: Sign[] = ['likelihood', 'weakest', 'trust', 'grounding', 'naming', 'borrowing', 'length'];

export function onWire({ evidence, ...writing }: Writing): object {
  if (!evidence) return writing;
  const first = Object.entries(evidence).filter(([sign]) => FIRST_SIGNS.includes(sign as Sign));
  return { ...writing, evidence: Object.fromEntries(first), signs: evidence };
}

const signsSchema = z.record(z.string(), z.number()).optional();

export const writeReplySchema: z.ZodType<{ writings: Writing[] }> = z.object({
  writings: z.array(
    z
      .object({
        summary: phraseSchema,
        evidence: signsSchema,
        signs: signsSchema,
        fields: z.array(phraseSchema),
        usedReferences: z.array(z.int().min(0)),
      })
      .transform(({ signs, ...writing }) => (signs ? { ...writing, evidence: signs } : writing)),
  ),
});

export const adapterRequestSchema = z.object({ base64: z.string() });

/** The runner lacks an adapter that the client must send. */
export const UNSENT = 409;

export const judgeRequestSchema: z.ZodType<JudgeRequest> = z.object({
  tasks: z
    .array(
      z.object({
        language: z.string(),
        oldCode: optionalText,
        code: z.string(),
        sentence: z.string(),
        part: z.enum(COMMENT_PARTS),
        parameter: optionalText,
      }),
    )
    .max(MAX_SENTENCES),
});

export const judgeReplySchema: z.ZodType<{ contradictions: (Contradiction | null)[] }> = z.object({
  contradictions: z.array(
    z
      .object({
        confidence: z.number().min(0).max(1),
        start: z.int().min(0),
        end: z.int().min(0),
        line: z.int().min(0),
        instead: z.string(),
        replacement: optionalText,
      })
      .nullable(),
  ),
});

export const embedReplySchema = z.object({ encoder: z.string(), vectors: z.array(z.array(z.number())) });

export const infoSchema = z.object({
  protocol: z.int(),
  encoder: z.string(),
  device: z.string(),
  takesAdapters: z.boolean().optional(),
  identity: z.string().optional(),
  /** A runner that is older than the `judge` call says nothing here. */
  judges: z.boolean().optional(),
});
export type RunnerInfo = z.infer<typeof infoSchema>;

export const failureSchema = z.object({ problem: z.string(), remedy: z.string() });
