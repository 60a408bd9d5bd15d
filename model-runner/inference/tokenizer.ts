import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as tokenizers from '@huggingface/tokenizers';

/** The part of the library that we use. Its own declarations do not resolve under `nodenext`. */
interface LibraryTokenizer {
  encode(text: string, options: { add_special_tokens: boolean }): { ids: number[] };
  decode(ids: number[], options: { clean_up_tokenization_spaces: boolean }): string;
  token_to_id(token: string): number | undefined;
}

/** More than any token's usual length, so that cutting text first seldom costs a token. */
const CHARACTERS_PER_TOKEN = 12;

/** Encodes text as text: nothing in it, `<|im_end|>` or `[SEP]` included, becomes a control token. */
export class Tokenizer {
  readonly controlTokens: ReadonlySet<number>;
  readonly #library: LibraryTokenizer;

  private constructor(definition: { added_tokens: { id: number }[] }, config: object) {
    this.controlTokens = new Set(definition.added_tokens.map(({ id }) => id));
    this.#library = new tokenizers.Tokenizer({ ...definition, added_tokens: [] }, config);
  }

  static async load(folder: string): Promise<Tokenizer> {
    const read = async (name: string) => JSON.parse(await readFile(join(folder, name), 'utf8'));
    return new Tokenizer(await read('tokenizer.json'), await read('tokenizer_config.json'));
  }

  /** Its cost is bounded by `limit`, however long the text. */
  encode(text: string, limit: number): number[] {
    const start = text.slice(0, limit * CHARACTERS_PER_TOKEN);
    return this.#library.encode(start, { add_special_tokens: false }).ids.slice(0, limit);
  }

  decode(tokens: number[]): string {
    return tokens.length === 0 ? '' : this.#library.decode(tokens, { clean_up_tokenization_spaces: false });
  }

  controlToken(name: string): number {
    return this.#library.token_to_id(name) as number;
  }
}
