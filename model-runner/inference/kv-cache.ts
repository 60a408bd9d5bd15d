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

  /** Views of neighbouring rows; nothing is copied. */
  *read(firstRow: number, rows: number): Iterable<[name: string, values: Float32Array]> {
    for (const [name, plane] of this.#planes) {
      yield [name, plane.subarray(firstRow * this.#rowSize, (firstRow + rows) * this.#rowSize)];
    }
  }

  /** Adds `count` tokens to each of the rows, from the graph's outputs. */
  append(firstRow: number, rows: number, count: number, output: (name: string) => Float32Array): void {
    const { kvHeads, headSize } = this.#shape;
    const run = count * headSize;
    for (const [name, plane] of this.#planes) {
      const added = output(name);
      for (let i = 0; i < rows * kvHeads; i++) {
        const length = this.lengths[firstRow + Math.floor(i / kvHeads)] as number;
        plane.set(added.subarray(i * run, (i + 1) * run), ((firstRow * kvHeads + i) * this.slots + length) * headSize);
      }
    }
    for (let row = firstRow; row < firstRow + rows; row++) (this.lengths[row] as number) += count;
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
