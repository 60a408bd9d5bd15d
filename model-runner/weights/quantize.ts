import { setImmediate } from 'node:timers/promises';
import type { Weight } from './manifest.ts';
import type { Matrix } from './safetensors.ts';

// These layouts are the ones that training/src/docwren_training/kernels.py declares.
const ROTATION_SIZE = 64;
const BLOCK_SIZE = 32;
const BAND = 64;

/** Each turns a matrix, with one row an output, into the parts that the graph expects. */
export const ENCODERS: Record<Weight['encoding'], (matrix: Matrix) => Promise<NodeJS.ArrayBufferView[]>> = {
  stored: async (matrix) => [matrix.bytes],

  async float32({ rows, columns, readRow }) {
    const values = new Float32Array(rows * columns);
    for (let row = 0; row < rows; row++) readRow(row, values.subarray(row * columns));
    return [values];
  },

  async rotated({ rows, columns, readRow }) {
    const transposed = new Int8Array(rows * columns);
    const scales = new Float32Array(rows);
    const values = new Float32Array(columns);
    // Rows are turned into columns a band at a time, so that each write fills a line of the processor's cache.
    const band = new Int8Array(BAND * columns);
    await inBands(rows, (first, height) => {
      for (let row = 0; row < height; row++) {
        readRow(first + row, values);
        transformHadamard(values);
        const step = stepFor(values, 0, columns);
        // The transform leaves out the matrix's normalising factor.
        scales[first + row] = step / Math.sqrt(ROTATION_SIZE);
        for (let i = 0; i < columns; i++) band[i * BAND + row] = Math.floor((values[i] as number) / step + 0.5);
      }
      for (let i = 0; i < columns; i++) transposed.set(band.subarray(i * BAND, i * BAND + height), i * rows + first);
    });
    return [transposed, scales];
  },

  async blockwise({ rows, columns, readRow }) {
    const quantized = new Uint8Array(rows * columns);
    const scales = new Float32Array(quantized.length / BLOCK_SIZE);
    const values = new Float32Array(columns);
    await inBands(rows, (first, height) => {
      for (let row = first; row < first + height; row++) {
        readRow(row, values);
        for (let start = 0; start < columns; start += BLOCK_SIZE) {
          const step = stepFor(values, start, start + BLOCK_SIZE);
          scales[(row * columns + start) / BLOCK_SIZE] = step;
          for (let i = start; i < start + BLOCK_SIZE; i++) {
            quantized[row * columns + i] = Math.floor((values[i] as number) / step + 128.5);
          }
        }
      }
    });
    return [quantized, scales];
  },
};

/** A large matrix takes long enough for the lock on its folder to go stale, unless timers get their turn. */
async function inBands(rows: number, encode: (first: number, height: number) => void): Promise<void> {
  for (let first = 0; first < rows; first += BAND) {
    encode(first, Math.min(BAND, rows - first));
    await setImmediate();
  }
}

/** The step that takes the largest magnitude to 127. */
function stepFor(values: Float32Array, start: number, end: number): number {
  let peak = 0;
  for (let i = start; i < end; i++) {
    const magnitude = Math.abs(values[i] as number);
    if (magnitude > peak) peak = magnitude;
  }
  return peak / 127 || 1;
}

/** The fast Walsh-Hadamard transform of each block, in place. */
function transformHadamard(values: Float32Array): void {
  for (let span = 1; span < ROTATION_SIZE; span *= 2) {
    for (let start = 0; start < values.length; start += 2 * span) {
      for (let i = start; i < start + span; i++) {
        const left = values[i] as number;
        const right = values[i + span] as number;
        values[i] = left + right;
        values[i + span] = left - right;
      }
    }
  }
}
