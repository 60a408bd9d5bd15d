export interface CacheShape {
  layers: number;
  kvHeads: number;
  headSize: number;
}

/** Keys and values for a batch of sequences, laid out as the graph reads them: [row, head, slot, feature]. */
export class KvCache {
  /** How many slots each row has filled. Lowering one forgets the row's last tokens. */
  readonly lengths: number[];
  readonly slots: number;
  /** By the name of the graph's output, as `keys.3`. */
  readonly #planes = new Map<string, Float32Array>();
  readonly #shape: CacheShape;
  readonly #rowSize: number;

  /** `memory` must hold only finite numbers, since an unfilled slot is still multiplied by zero. */
  constructor(shape: CacheShape, rows: number, slots: number, memory = new Float32Array(sizeOf(shape, rows * slots))) {
    this.lengths = new Array(rows).fill(0);
    this.slots = slots;
    this.#shape = shape;
    this.#rowSize = shape.kvHeads * slots * shape.headSize;
    let offset = 0;
    for (let layer = 0; layer < shape.layers; layer++) {
      for (const part of ['keys', 'values']) {
        this.#planes.set(`${part}.${layer}`, memory.subarray(offset, offset + rows * this.#rowSize));
        offset += rows * this.#rowSize;
      }
    }
  }

  /** Neighbouring rows, with only their first `slots`. With all of them, nothing is copied. */
  *read(firstRow: number, rows: number, slots: number): Iterable<[name: string, values: Float32Array]> {
    const { kvHeads, headSize } = this.#shape;
    const run = slots * headSize;
    for (const [name, plane] of this.#planes) {
      const whole = plane.subarray(firstRow * this.#rowSize, (firstRow + rows) * this.#rowSize);
      const shown = slots === this.slots ? whole : new Float32Array(rows * kvHeads * run);
      for (let i = 0; shown !== whole && i < rows * kvHeads; i++) {
        const start = i * this.slots * headSize;
        shown.set(whole.subarray(start, start + run), i * run);
      }
      yield [name, shown];
    }
  }

  /** Adds each row's count of tokens, from planes in which every row is padded to the longest. */
  append(firstRow: number, counts: number[], planeOf: (name: string) => Float32Array): void {
    const { kvHeads, headSize } = this.#shape;
    const run = Math.max(...counts) * headSize;
    for (const [name, plane] of this.#planes) {
      const added = planeOf(name);
      for (let i = 0; i < counts.length * kvHeads; i++) {
        const row = Math.floor(i / kvHeads);
        const start = ((firstRow * kvHeads + i) * this.slots + (this.lengths[firstRow + row] as number)) * headSize;
        plane.set(added.subarray(i * run, i * run + (counts[row] as number) * headSize), start);
      }
    }
    for (const [row, count] of counts.entries()) (this.lengths[firstRow + row] as number) += count;
  }

  /** Adds to a row all that a full cache of one row holds. */
  appendCache(row: number, other: KvCache): void {
    this.append(row, [other.slots], (name) => other.#planes.get(name) as Float32Array);
  }

  /** Makes one row the same as another. They must already agree on their first `shared` tokens. */
  copyRow(from: number, to: number, shared = 0): void {
    const { kvHeads, headSize } = this.#shape;
    const length = this.lengths[from] as number;
    const at = (row: number, head: number, slot: number) => ((row * kvHeads + head) * this.slots + slot) * headSize;
    for (const plane of this.#planes.values()) {
      for (let head = 0; head < kvHeads; head++) {
        plane.copyWithin(at(to, head, shared), at(from, head, shared), at(from, head, length));
      }
    }
    this.lengths[to] = length;
  }
}

/** How many numbers the keys and values of that many tokens take. */
export function sizeOf({ layers, kvHeads, headSize }: CacheShape, tokens: number): number {
  return 2 * layers * kvHeads * headSize * tokens;
}
