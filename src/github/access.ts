import { Octokit } from '@octokit/rest';
import type { Probot } from 'probot';
import { UserError } from '../errors.ts';

export interface HostedRepository {
  id: number;
  owner: string;
  name: string;
  url: string;
  cloneUrl: string;
  defaultBranch: string;
}

/** The means to act on one repository, and on no other. */
export interface Access {
  repository: HostedRepository;
  token: string;
  /** Plain Octokit, which never sends a request twice: a POST answered with 502 may well have been carried out. */
  octokit: Octokit;
  /** The login under which our comments appear. */
  self: string;
}

const REQUEST_TIMEOUT_MS = 60_000;

/** Node's own timeouts are minutes long. */
export const fetchWithTimeout: typeof fetch = (url, init) =>
  fetch(url, { ...init, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) });

/** The HTTP status of an Octokit error. */
export function statusOf(error: unknown): number | undefined {
  return (error as { status?: number }).status;
}

export class GitHubApp {
  #slug: string | undefined;

  constructor(
    private readonly probot: Probot,
    private readonly apiUrl: string,
  ) {}

  /** Null when the App is no longer installed there. The repository is looked up by id, so it may have been renamed. */
  async access(installationId: number, repositoryId: number): Promise<Access | null> {
    const { apps } = (await this.probot.auth()).rest;
    this.#slug ??= (await apps.getAuthenticated().catch(wrongCredentials)).data?.slug;
    const grant = await apps
      .createInstallationAccessToken({ installation_id: installationId, repository_ids: [repositoryId] })
      .catch((error) => ([404, 422].includes(statusOf(error) ?? 0) ? null : wrongCredentials(error)));
    const found = grant?.data.repositories?.[0];
    if (!grant || !found) return null;
    const { token } = grant.data;
    return {
      token,
      self: `${this.#slug}[bot]`,
      repository: {
        id: found.id,
        owner: found.owner.login,
        name: found.name,
        url: found.html_url,
        cloneUrl: found.clone_url,
        defaultBranch: found.default_branch,
      },
      octokit: new Octokit({
        auth: token,
        baseUrl: this.apiUrl,
        userAgent: 'docwren',
        request: { fetch: fetchWithTimeout },
        // A failure reaches the log once, through the job that it fails.
        log: { debug() {}, info() {}, warn() {}, error() {} },
      }),
    };
  }
}

function wrongCredentials(cause: unknown): never {
  if (statusOf(cause) !== 401 && statusOf(cause) !== 404) throw cause;
  throw new UserError(
    `GitHub refused the App's credentials: ${(cause as Error).message}.`,
    "Check APP_ID and PRIVATE_KEY against the App's settings page, and this machine's clock.",
    { cause },
  );
}
