import { buildSchema, type GraphQLSchema, graphql } from 'graphql';
import { allows, type Grant } from './app.ts';
import { fromPackage } from './package-cache.ts';
import type { PullRequest } from './pull-request.ts';
import { found } from './refusal.ts';
import type { HostedRepository } from './repository.ts';

const VERSION = '16.0.0';
let schema: Promise<GraphQLSchema> | undefined;

interface Input {
  input: { subjectId: string; classifier?: string };
}

/** Runs a request against GitHub's own schema. Like GitHub, it refuses with 200 and a list of errors. */
export async function answerGraphql(
  { query, variables }: { query: string; variables?: Record<string, unknown> },
  reachable: HostedRepository[],
  { permissions }: Grant,
) {
  schema ??= fromPackage(`@octokit/graphql-schema@${VERSION}`, 'schema.graphql', `graphql-${VERSION}`).then((text) =>
    buildSchema(text, { assumeValid: true, noLocation: true }),
  );
  const setHidden = ({ input }: Input) => {
    const comment = reachable
      .flatMap(({ pulls }) => pulls.flatMap((pull) => [...pull.conversation, ...pull.threadComments]))
      .find(({ id }) => `node-${id}` === input.subjectId);
    if (!comment) throw new Error(`Could not resolve to a node with the global id of '${input.subjectId}'`);
    if (!allows(permissions, 'pull_requests', 'write')) throw new Error('Resource not accessible by integration');
    comment.hiddenAs = input.classifier;
    return {};
  };
  const repository = ({ owner, name }: { owner: string; name: string }) => {
    const { pulls } = found(reachable.find((each) => each.owner === owner && each.name === name));
    return { pullRequest: ({ number }: { number: number }) => threadsOf(found(pulls[number - 1])) };
  };
  const rootValue = { repository, minimizeComment: setHidden, unminimizeComment: setHidden };
  return graphql({ schema: await schema, source: query, variableValues: variables, rootValue });
}

function threadsOf({ threadComments, resolved }: PullRequest) {
  const threads = threadComments
    .filter(({ in_reply_to_id }) => !in_reply_to_id)
    .map(({ id }) => ({ isResolved: resolved.has(id), comments: { nodes: [{ id: `node-${id}` }] } }));
  return {
    reviewThreads({ first, after }: { first: number; after?: string }) {
      const end = Number(after ?? 0) + first;
      const pageInfo = { hasNextPage: end < threads.length, endCursor: String(end) };
      return { nodes: threads.slice(end - first, end), pageInfo };
    },
  };
}
