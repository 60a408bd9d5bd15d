import type { Failure } from '../errors.ts';
import type { Contradiction, EmbedRequest, JudgeRequest, Progress, WriteRequest, Writing } from '../protocol.ts';

export type Call =
  | { method: 'embed'; request: EmbedRequest }
  | { method: 'write'; request: WriteRequest }
  | { method: 'judge'; request: JudgeRequest };

export type Result = Float32Array[] | Writing[] | (Contradiction | null)[];

export type CallMessage = Call & { id: number };

export type ChildMessage =
  | { type: 'progress'; progress: Progress }
  | { type: 'result'; id: number; result: Result }
  | { type: 'failure'; id: number; failure: Failure };
