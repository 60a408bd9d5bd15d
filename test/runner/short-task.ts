import type { GenerateTask } from '../../model-runner/protocol.ts';
import { writeTask } from '../support/write-task.ts';

/** The product's prompt with only its first example, since each adapter reads the examples afresh. */
export function shortTask(subject: Parameters<typeof writeTask>[0]): GenerateTask {
  const { messages, maxTokens } = writeTask(subject);
  return { messages: [...messages.slice(0, 3), ...messages.slice(-1)], maxTokens };
}
