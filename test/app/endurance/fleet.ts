import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { GitHubStandIn } from '../../github-stand-in/index.ts';
import { type Postgres, startPostgres } from '../postgres.ts';
import { docwren, type Started, start } from '../process.ts';

const QUICK = { DOCWREN_RETRY_SECONDS: '1', DOCWREN_QUIET_SECONDS: '0', DOCWREN_RUNNER_TOKEN: 'secret' };

/** A process with a folder of its own, which comes back on the same port. */
export class Machine {
  readonly home = mkdtempSync(join(tmpdir(), 'docwren-machine-'));
  readonly lives: Started[] = [];
  url = '';

  constructor(private readonly launch: (home: string, PORT: string) => Started) {}

  get process(): Started {
    return this.lives.at(-1) as Started;
  }

  /** The lines of its log, in all its lives, that tell how an attempt at a job ended. */
  get attempts(): { queue: string; outcome: string; seconds: number; err?: { message: string } }[] {
    const lines = this.lives.flatMap(({ output }) => output.log.match(/^\{.*"outcome".*\}$/gm) ?? []);
    return lines.map((line) => JSON.parse(line));
  }

  /** Those of them that ended a review. One that needs the model ends in the `write` queue. */
  get reviews() {
    return this.attempts.filter(
      ({ queue, outcome }) => ['review', 'write'].includes(queue) && outcome !== 'awaits-model',
    );
  }

  async start(): Promise<this> {
    this.lives.push(this.launch(this.home, this.url ? new URL(this.url).port : '0'));
    this.url = await this.process.listening();
    return this;
  }

  isUsingClone(repositoryId: number): boolean {
    const clones = join(this.home, 'clones');
    return existsSync(clones) && readdirSync(clones).some((name) => name.startsWith(`${repositoryId}.use-`));
  }

  async remove(): Promise<void> {
    await this.lives.at(-1)?.kill();
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** A stand-in for GitHub, and the processes that a run starts around it. They share no disk. */
export class Fleet {
  readonly #machines: Machine[] = [];
  readonly #env: Record<string, string>;

  private constructor(
    readonly github: GitHubStandIn,
    readonly postgres: Postgres | null,
  ) {
    this.#env = { ...github.environment, ...QUICK, ...(postgres && { DATABASE_URL: postgres.url }) };
  }

  static async run<T>(database: 'postgres' | 'pglite', use: (fleet: Fleet) => Promise<T>): Promise<T> {
    const github = await GitHubStandIn.start();
    const fleet = new Fleet(github, database === 'postgres' ? await startPostgres({ fsync: true }) : null);
    try {
      return await use(fleet);
    } finally {
      await Promise.all(fleet.#machines.map((machine) => machine.remove()));
      await Promise.all([github.close(), fleet.postgres?.stop()]);
    }
  }

  /** Every later `serve` uses it. It takes `seconds` for each sentence. */
  async scriptedRunner(seconds = 0.1): Promise<Machine> {
    const args = ['--import', 'tsx', 'scripted-runner.ts'];
    const folder = fileURLToPath(new URL('.', import.meta.url));
    const runner = await this.#add((_, PORT) =>
      start(args, folder, { ...QUICK, PORT, WRITER_SECONDS: String(seconds) }),
    );
    this.#env.DOCWREN_RUNNER_URL = runner.url;
    return runner;
  }

  async serve(role: 'all' | 'web' | 'worker', env: Record<string, string> = {}): Promise<Machine> {
    const args = ['serve', '--role', role];
    const machine = await this.#add((home, PORT) => docwren(args, home, { ...this.#env, ...env, PORT }));
    if (role !== 'worker') this.github.app.webhookUrl = `${machine.url}/api/github/webhooks`;
    return machine;
  }

  #add(launch: (home: string, PORT: string) => Started): Promise<Machine> {
    const machine = new Machine(launch);
    this.#machines.push(machine);
    return machine.start();
  }
}
