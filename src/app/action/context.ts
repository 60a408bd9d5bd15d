import { readFile } from 'node:fs/promises';
import { UserError } from '../../errors.ts';
import { type Access, createClient, hostedRepository, spacer } from '../../github/index.ts';
import { type Job, jobFor, type Pace } from '../../jobs/index.ts';

/** Whom GitHub shows as the author of all that is posted with a workflow's own token. */
const SELF = 'github-actions[bot]';

export interface Context {
  job: Job;
  access: Access;
}

/** What the workflow's event calls for, or null if nothing. */
export async function readContext(env: NodeJS.ProcessEnv, pace: Pace): Promise<Context | null> {
  const { GITHUB_EVENT_NAME: event, GITHUB_EVENT_PATH: path, GITHUB_API_URL: apiUrl, GITHUB_TOKEN: token } = env;
  if (!event || !path || !apiUrl) {
    throw new UserError('This is no step of a GitHub Actions workflow.', 'On your machine, use `docwren suggest`.');
  }
  if (!token) throw new UserError('GITHUB_TOKEN is not set.', "Set it to the workflow's `github.token`.");
  const octokit = createClient(token, { apiUrl, ...pace, beforeWrite: spacer(pace.writeGapSeconds) });
  const accessTo = (json: Parameters<typeof hostedRepository>[0]) => ({
    repository: hostedRepository(json),
    token,
    octokit,
    self: SELF,
  });
  if (event === 'schedule' || event === 'workflow_dispatch') {
    // GitHub documents no payload for a schedule.
    const [owner = '', repo = ''] = env.GITHUB_REPOSITORY?.split('/') ?? [];
    const { data } = await octokit.repos.get({ owner, repo });
    return { job: { queue: 'index', data: { installationId: 0, repositoryId: data.id } }, access: accessTo(data) };
  }
  const payload = JSON.parse(await readFile(path, 'utf8'));
  const job = jobFor(event.replace(/^pull_request_target$/, 'pull_request'), payload);
  return job && { job, access: accessTo(payload.repository) };
}
