import fc from 'fast-check';
import type { Delivery } from '../../github-stand-in/app.ts';
import type { PullRequest } from '../../github-stand-in/index.ts';
import type { HostedRepository } from '../../github-stand-in/repository.ts';
import type { Postgres } from '../postgres.ts';
import { idle } from '../process.ts';
import { functions, nameOf } from '../samples.ts';
import { until } from '../until.ts';
import { Fleet, type Machine } from './fleet.ts';
import { MISHAPS } from './mishaps.ts';

export interface Plan {
  pulls: number;
  /** How often each mishap strikes. */
  rounds: number;
  seed: number;
  /** How long the model takes for each sentence. */
  writerSeconds?: number;
}

const FILE = 'shop/picks.py';
const PATIENCE_SECONDS = 3000;

/** Pull requests over three workers, with deliveries repeated and out of order, while each of `MISHAPS` strikes. */
export function endure(
  { pulls: count, rounds, seed, writerSeconds }: Plan,
  onMishap: (name: string) => void = () => {},
) {
  return Fleet.run('postgres', async (fleet) => {
    const { github } = fleet;
    const runner = await fleet.scriptedRunner(writerSeconds);
    const web = await fleet.serve('web');
    const workers = await Promise.all([1, 2, 3].map(() => fleet.serve('worker')));
    github.app.installations.set(78, {});
    const repositories = Array.from({ length: Math.max(4, count / 10) }, (_, index) =>
      Object.assign(github.createRepository(), { installationId: 77 + (index % 2) }),
    );
    const dice = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 40 * count });
    const roll = (sides: number) => (dice.pop() as number) % sides;
    const authors = new Authors(repositories, roll);

    const held: Delivery[] = [];
    github.app.held = held;
    const send = async (deliveries: Delivery[]) => {
      while (deliveries.length > 0)
        await github.app.deliver(deliveries.splice(roll(deliveries.length), 1)[0] as Delivery);
    };
    const openUnrepeated = () => authors.open().then(() => send(held.splice(-1)));
    const scene = { github, postgres: fleet.postgres as Postgres, runner, workers, openUnrepeated };
    const waves = Array.from({ length: rounds }, () => Object.entries(MISHAPS)).flat();
    let late: Delivery[] = [];
    for (const [index, [name, strike]] of waves.entries()) {
      if (index > 0) for (let push = 0; push < count / waves.length / 2; push++) await authors.push();
      do await authors.open();
      while (authors.pulls.size < ((index + 1) * count) / waves.length);
      // Every second delivery comes again in the next wave, by when it may tell of an old head.
      const fresh = held.splice(0);
      const wave = [...fresh, ...late];
      late = fresh.filter(() => roll(2) === 0);
      let isOver = false;
      const isStruck = until(() => isOver, PATIENCE_SECONDS / rounds);
      await Promise.all([strike(scene).finally(() => (isOver = true)), isStruck, send(wave)]);
      onMishap(name);
    }
    await send(late);

    // At its start a process asks for the deliveries that failed, which the schedule would do within ten minutes.
    await web.process.kill();
    await web.start();
    const { attempts } = github.app;
    const hasArrived = (sent: Delivery) => attempts.some(({ delivery, status }) => delivery === sent && status === 200);
    await until(() => github.app.deliveries.every(hasArrived), 200);
    await idle(web.url, PATIENCE_SECONDS);
    return {
      ...audit(authors.pulls),
      deliveries: github.app.deliveries.length,
      attemptsAtDelivery: attempts.length,
      refusedDeliveries: attempts.filter(({ status }) => status !== 200).length,
      outcomes: outcomesOf(workers),
      crashes: [web, runner, ...workers].flatMap(({ lives }) => lives).filter(({ child }) => child.exitCode !== null)
        .length,
      faults: github.faults,
    };
  });
}

/** Opens pull requests and pushes to them, and knows which functions each one's head adds. */
class Authors {
  readonly pulls = new Map<PullRequest, string[]>();
  #functions = 0;

  constructor(
    private readonly repositories: HostedRepository[],
    private readonly roll: (sides: number) => number,
  ) {}

  async open(): Promise<void> {
    // Some take the model two turns.
    const length = this.pulls.size % 9 === 5 ? 8 : 1 + this.roll(3);
    const names = Array.from({ length }, () => nameOf(this.#functions++));
    const repository = this.repositories[this.pulls.size % this.repositories.length] as HostedRepository;
    this.pulls.set(await repository.openPull({ [FILE]: functions(...names) }, { fork: this.roll(4) === 0 }), names);
  }

  /** Adds a function above the others, so that their lines move. One push in three is forced, and drops a function. */
  async push(): Promise<void> {
    const [pull, names] = [...this.pulls].slice(-20).at(-1 - this.roll(Math.min(20, this.pulls.size))) as [
      PullRequest,
      string[],
    ];
    const isForced = this.roll(3) === 0 || names.length === 10;
    if (isForced) names.pop();
    names.unshift(nameOf(this.#functions++));
    await pull.push({ [FILE]: functions(...names) }, isForced ? ['main'] : undefined);
  }
}

/** Reads what a person would see, and none of docwren's markers. */
function audit(pulls: Map<PullRequest, string[]>) {
  const namesIn = (texts: { body: string }[]) =>
    texts.flatMap(({ body }) => [...body.matchAll(/`(\w+)` has no doc comment/g)].map(([, name]) => name as string));
  const repeats = (items: string[]) => items.filter((item, index) => items.indexOf(item) < index);
  const result = { pulls: pulls.size, due: 0, missing: [] as string[], twice: [] as string[] };
  for (const [{ reviews, reviewComments }, due] of pulls) {
    const visible = namesIn(reviewComments.filter(({ hiddenAs }) => !hiddenAs));
    result.due += due.length;
    result.missing.push(...due.filter((name) => !visible.includes(name)));
    result.twice.push(...repeats(namesIn([...reviews, ...reviewComments])));
    result.twice.push(...repeats(reviews.map(({ commit_id }) => `a review of ${commit_id}`)));
  }
  return result;
}

function outcomesOf(workers: Machine[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const { outcome } of workers.flatMap(({ reviews }) => reviews)) {
    counts[outcome] = (counts[outcome] ?? 0) + 1;
  }
  return counts;
}
