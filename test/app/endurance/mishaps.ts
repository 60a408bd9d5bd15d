import { once } from 'node:events';
import { type GitHubStandIn, type Interceptor, RATE_LIMITS, Refusal } from '../../github-stand-in/index.ts';
import type { Call } from '../../github-stand-in/operations.ts';
import type { Postgres } from '../postgres.ts';
import type { Machine } from './fleet.ts';

export interface Scene {
  github: GitHubStandIn;
  postgres: Postgres;
  runner: Machine;
  workers: Machine[];
  /** Opens a pull request, and sends its one delivery at once. */
  openUnrepeated(): Promise<unknown>;
}

const POST = 'pulls/create-review';

/** Each waits for a job to reach the worst moment, strikes, and ends when every process is running again. */
export const MISHAPS: Record<string, (scene: Scene) => Promise<unknown>> = {
  'a worker killed as GitHub takes its review': (scene) => killPoster(scene, (_, proceed) => proceed()),
  'a worker killed before GitHub has its review': (scene) => killPoster(scene, refuse(new Refusal(500, 'Hung up'))),
  'the runner killed as it writes': async ({ runner }) => {
    await once(runner.process.child.stdout, 'data');
    await runner.process.kill();
    await runner.start();
  },
  'Postgres crashed between a review and its record': ({ github, postgres, openUnrepeated }) =>
    atNext(github, POST, (_, proceed) => proceed().finally(() => postgres.restart(openUnrepeated))),
  'every token expired': ({ github }) =>
    atNext(github, POST, (_, proceed) => {
      for (const grant of github.app.tokens.values()) grant.expires = 0;
      return proceed();
    }),
  'a 403 limit': ({ github }) =>
    atNext(github, 'pulls/list-files', (...call) => refuse(RATE_LIMITS.primary(1))(...call)),
  'a 429 limit': ({ github }) => atNext(github, POST, refuse(RATE_LIMITS.secondary(1))),
  'a 502 after GitHub took the review': ({ github }) =>
    atNext(github, POST, (call, proceed) =>
      proceed().then(() => refuse(new Refusal(502, 'Bad Gateway'))(call, proceed)),
    ),
};

function refuse(refusal: Refusal): Interceptor {
  return () => Promise.reject(refusal);
}

function atNext(github: GitHubStandIn, operation: string, interceptor: Interceptor): Promise<void> {
  return new Promise((struck) => {
    github.interceptors.set(operation, (call, proceed) => {
      github.interceptors.delete(operation);
      return interceptor(call, proceed).finally(struck);
    });
  });
}

/** A request does not say which worker sent it, so all die that are at work in its repository. */
async function killPoster({ github, workers }: Scene, then: Interceptor): Promise<void> {
  let victims: Machine[] = [];
  const idOf = ({ params }: Call) => github.repositories.find(({ name }) => name === params.repo)?.id ?? 0;
  await atNext(github, POST, async (call, proceed) => {
    victims = workers.filter((worker) => worker.isUsingClone(idOf(call)));
    await Promise.all(victims.map(({ process }) => process.kill()));
    return then(call, proceed);
  });
  if (victims.length === 0) throw new Error('A review came from no worker.');
  await Promise.all(victims.map((worker) => worker.start()));
}
