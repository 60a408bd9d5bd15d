import type { Failure } from '../errors.ts';
import type { EmbedRequest, Progress, WriteRequest, Writing } from '../protocol.ts';

export type Call = { method: 'embed'; request: EmbedRequest } | { method: 'write'; request: WriteRequest };

export type CallMessage = Call & { id: number };

export type ChildMessage =
  | { type: 'progress'; progress: Progress }
  | { type: 'result'; id: number; result: Float32Array[] | Writing[] }
  | { type: 'failure'; id: number; failure: Failure };
