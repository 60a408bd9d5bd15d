import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import type { Socket } from 'node:net';
import { UserError } from '../errors.ts';
import { type GitOptions, spawnGit } from './run-git.ts';

interface Request {
  resolve(content: Buffer): void;
  reject(error: Error): void;
}

/** Longer than the parsing between two reads takes. */
const IDLE_MS = 5000;
const NEWLINE = 10;

/** Reads blobs through one `git cat-file --batch`, which ends by itself when idle. */
export class BlobReader {
  #git: ChildProcessWithoutNullStreams | null = null;
  #waiting: Request[] = [];
  #chunks: Buffer[] = [];
  #buffered = 0;
  #needed = 0;
  #idle: NodeJS.Timeout | undefined;

  constructor(
    private readonly directory: string,
    private readonly env: GitOptions['env'],
  ) {}

  read(id: string): Promise<Buffer> {
    clearTimeout(this.#idle);
    this.#git ??= this.#start();
    this.#holdProcess('ref');
    this.#git.stdin.write(`${id}\n`);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  #start(): ChildProcessWithoutNullStreams {
    const git = spawnGit(this.directory, ['cat-file', '--batch'], { env: this.env });
    const fail = () => {
      if (this.#git !== git) return;
      this.#git = null;
      this.#keep(Buffer.alloc(0), 0);
      for (const request of this.#waiting.splice(0)) request.reject(unreadable('an object'));
    };
    git.on('close', fail).on('error', fail).stdin.on('error', fail);
    git.stderr.resume();
    git.stdout.on('data', (chunk: Buffer) => this.#receive(chunk));
    return git;
  }

  #receive(chunk: Buffer): void {
    this.#chunks.push(chunk);
    this.#buffered += chunk.length;
    if (this.#buffered < this.#needed) return;
    let rest = Buffer.concat(this.#chunks);
    for (let headerEnd = rest.indexOf(NEWLINE); headerEnd >= 0; headerEnd = rest.indexOf(NEWLINE)) {
      const [id, , size] = rest.toString('latin1', 0, headerEnd).split(' ');
      const end = size === undefined ? headerEnd + 1 : headerEnd + Number(size) + 2;
      if (rest.length < end) {
        this.#keep(rest, end);
        return;
      }
      const request = this.#waiting.shift();
      if (size === undefined) request?.reject(unreadable(`object ${id}`));
      else request?.resolve(rest.subarray(headerEnd + 1, end - 1));
      rest = rest.subarray(end);
    }
    this.#keep(rest, 0);
    if (this.#waiting.length > 0) return;
    this.#holdProcess('unref');
    this.#idle = setTimeout(() => this.#stop(), IDLE_MS).unref();
  }

  /** An idle git must not keep docwren from ending. */
  #holdProcess(how: 'ref' | 'unref'): void {
    const git = this.#git;
    for (const handle of git ? [git, ...(git.stdio as unknown as Socket[])] : []) handle[how]();
  }

  #keep(rest: Buffer, needed: number): void {
    this.#chunks = [rest];
    this.#buffered = rest.length;
    this.#needed = needed;
  }

  #stop(): void {
    this.#git?.stdin.end();
    this.#git = null;
  }
}

function unreadable(what: string): UserError {
  return new UserError(`git cannot read ${what} of this repository.`, 'Check it with `git fsck`, or clone it again.');
}
