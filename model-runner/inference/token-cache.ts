export interface CacheShape {
  layers: number;
  heads: number;
  kvHeads: number;
  headSize: number;
}

/** One token at one place in the tree of all sequences. A root stands before the first, and has no slot. */
export class Token {
  readonly children = new Map<number, Token>();
  readonly position: number;
  /** Whether its slot holds its keys, values and states. */
  isRead = false;
  holders = 0;

  constructor(
    readonly id = -1,
    readonly slot = -1,
    readonly parent: Token | null = null,
  ) {
    this.position = parent ? parent.position + 1 : -1;
  }
}

const STATES = ['states', 'middle_states'] as const;

/**
 * What the decoder computed for each token, as a tree, so that sequences share whatever start they have in common. A
 * token that nobody holds stays until its slot is needed, and so the next call need not read the same start again.
 */
export class TokenCache {
  /** By the name of the graph's output, as `keys.3`; each is [head, slot, feature]. */
  readonly planes = new Map<string, Float32Array>();
  readonly #states: Record<(typeof STATES)[number], Float32Array>;
  readonly #width: number;
  /** The longest unheld is first, and a token always comes before its parent. */
  readonly #idle = new Set<Token>();
  #used = 0;

  constructor(
    private readonly shape: CacheShape,
    readonly slots: number,
  ) {
    this.#width = shape.heads * shape.headSize;
    for (let layer = 0; layer < shape.layers; layer++) {
      for (const part of ['keys', 'values']) {
        this.planes.set(`${part}.${layer}`, new Float32Array(shape.kvHeads * slots * shape.headSize));
      }
    }
    const bySlot = () => new Float32Array(slots * this.#width);
    this.#states = { states: bySlot(), middle_states: bySlot() };
  }

  /** How many more tokens can be held. */
  get room(): number {
    return this.slots - this.#used + this.#idle.size;
  }

  /** How much room it would take to hold these tokens after `parent`. */
  costOf(parent: Token, ids: number[]): number {
    let token: Token | undefined = parent;
    const unheld = ids.findIndex((id) => {
      token = token?.children.get(id);
      return !token?.holders;
    });
    return unheld < 0 ? 0 : ids.length - unheld;
  }

  /** The tokens that follow `parent`, which is a root or is held. They stay until they are released. */
  hold(parent: Token, ids: number[]): Token[] {
    let last = parent;
    return ids.map((id) => {
      const token = last.children.get(id) ?? new Token(id, this.#freeSlot(), last);
      last.children.set(id, token);
      token.holders++;
      this.#idle.delete(token);
      last = token;
      return token;
    });
  }

  release(tokens: Token[]): void {
    for (const token of tokens.toReversed()) if (--token.holders === 0) this.#idle.add(token);
  }

  /** Keeps the graph's outputs for the tokens that it has just read. */
  store(tokens: Token[], output: (name: string) => Float32Array): void {
    const { kvHeads, headSize } = this.shape;
    for (const [name, plane] of this.planes) {
      const added = output(name);
      for (let head = 0; head < kvHeads; head++) {
        for (const [at, { slot }] of tokens.entries()) {
          const start = (head * tokens.length + at) * headSize;
          plane.set(added.subarray(start, start + headSize), (head * this.slots + slot) * headSize);
        }
      }
    }
    for (const [at, token] of tokens.entries()) {
      const start = at * this.#width;
      for (const name of STATES) this.stateOf(token, name).set(output(name).subarray(start, start + this.#width));
      token.isRead = true;
    }
  }

  stateOf({ slot }: Token, name: (typeof STATES)[number]): Float32Array {
    return this.#states[name].subarray(slot * this.#width, (slot + 1) * this.#width);
  }

  #freeSlot(): number {
    if (this.#used < this.slots) return this.#used++;
    const [oldest] = this.#idle;
    if (!oldest) throw new RangeError('the token cache is full');
    this.#idle.delete(oldest);
    oldest.parent?.children.delete(oldest.id);
    return oldest.slot;
  }
}
