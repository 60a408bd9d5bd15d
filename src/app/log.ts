import { type DestinationStream, destination, type Logger, pino } from 'pino';
import { inertJson } from '../inert.ts';

/** JSON lines. Errors are cut down to what they say: whole, they carry requests and payloads, with users' text. */
export function createLog(level: string, stream: DestinationStream = destination({ fd: 2, sync: true })): Logger {
  const err = ({ name, message, status, stack }: Error & { status?: number }) => ({
    name,
    message,
    status,
    // Only a bug needs one.
    stack: name === 'TypeError' || name === 'RangeError' ? stack : undefined,
  });
  const formatters = { level: (label: string) => ({ level: label }) };
  return pino({ level, serializers: { err }, formatters, hooks: { streamWrite: inertJson } }, stream);
}
