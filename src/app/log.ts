import { type DestinationStream, destination, type Logger, pino } from 'pino';

/** JSON lines. Errors are cut down to what they say: whole, they carry requests and payloads, with users' text. */
export function createLog(level: string, stream: DestinationStream = destination({ fd: 2, sync: true })): Logger {
  const err = ({ name, message, status, stack }: Error & { status?: number }) => ({
    name,
    message,
    status,
    // Only a bug needs one.
    stack: name === 'TypeError' || name === 'RangeError' ? stack : undefined,
  });
  return pino({ level, serializers: { err }, formatters: { level: (label) => ({ level: label }) } }, stream);
}
