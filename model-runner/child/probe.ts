// Runs one tiny graph on the current device, and prints why not if it cannot. A missing driver may abort the process.
import { rootCause } from '../errors.ts';
import { currentDevice } from '../inference/device.ts';
import { loadRuntime } from '../inference/runtime.ts';

/** A protobuf field of fewer than 128 bytes. */
function field(number: number, ...parts: (string | number[])[]): number[] {
  const bytes = parts.flatMap((part) => (typeof part === 'string' ? [...Buffer.from(part)] : part));
  return [(number << 3) | 2, bytes.length, ...bytes];
}
const integer = (number: number, value: number) => [number << 3, value];

// The numbers are those of onnx.proto. The graph is y = Relu(x), over floats.
const floats = (name: string) => [...field(1, name), ...field(2, field(1, integer(1, 1)))];
const node = field(1, field(1, 'x'), field(2, 'y'), field(4, 'Relu'));
const graph = field(7, node, field(2, 'probe'), field(11, floats('x')), field(12, floats('y')));
const model = Uint8Array.from([...integer(1, 8), ...graph, ...field(8, integer(2, 14))]);

try {
  const { InferenceSession, Tensor } = loadRuntime();
  const session = await InferenceSession.create(model, { executionProviders: [currentDevice()], logSeverityLevel: 4 });
  const { y } = await session.run({ x: new Tensor(Float32Array.of(-1, 2)) });
  process.stdout.write(String(y?.data) === '0,2' ? 'ok' : 'it computes wrong results');
} catch (error) {
  process.stdout.write(rootCause(error));
}
