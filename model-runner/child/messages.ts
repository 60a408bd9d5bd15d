import type { Failure } from '../errors.ts';
import type { Progress, Runner } from '../protocol.ts';

export type Method = Exclude<keyof Runner, 'close'>;
export type Call = { [M in Method]: { method: M; request: Parameters<Runner[M]>[0] } }[Method];

export type ParentMessage = { id: number } & (Call | { method: 'cancel' });

export type ChildMessage =
  | { type: 'step'; id: number; share: number }
  | { type: 'progress'; progress: Progress }
  | { type: 'notice'; text: string }
  | { type: 'result'; id: number; result: unknown }
  | { type: 'failure'; id: number; failure: Failure };
