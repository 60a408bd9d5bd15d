import type { WriteTask } from '../../model-runner/protocol.ts';

export function writeTask(given: Partial<WriteTask>): WriteTask {
  return {
    language: 'python',
    path: null,
    name: null,
    kind: null,
    code: '',
    facts: [],
    references: [],
    register: 'statement',
    opening: null,
    fields: [],
    ...given,
  };
}
