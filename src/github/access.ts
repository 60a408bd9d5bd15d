import { Octokit } from '@octokit/rest';

export interface HostedRepository {
  id: number;
  owner: string;
  name: string;
  url: string;
  cloneUrl: string;
  defaultBranch: string;
  /** Internal repositories are private too. */
  isPrivate: boolean;
}

/** The means to act on one repository, and on no other. */
export interface Access {
  repository: HostedRepository;
  token: string;
  octokit: Octokit;
  /** The login under which our comments appear. */
  self: string;
}

export interface ClientOptions {
  apiUrl: string;
  timeoutSeconds: number;
  /** Awaited before each request that writes. */
  beforeWrite?(): Promise<void>;
  /** Gives a new token when the old one has expired. */
  renew?(): Promise<string | undefined>;
}

interface RepositoryJson {
  id: number;
  owner: { login: string };
  name: string;
  html_url: string;
  clone_url: string;
  default_branch: string;
  private: boolean;
}

export const PAGE = { per_page: 100 };

export function hostedRepository(json: RepositoryJson): HostedRepository {
  const { id, owner, name, html_url: url, clone_url: cloneUrl, default_branch: defaultBranch } = json;
  return { id, owner: owner.login, name, url, cloneUrl, defaultBranch, isPrivate: json.private };
}

/** Node's own timeouts are minutes long. */
export function fetchWithin(seconds: number): typeof fetch {
  return (url, init) => fetch(url, { ...init, signal: AbortSignal.timeout(seconds * 1000) });
}

/** Repeats a request only after a 401, which proves that it did nothing: a POST answered with 502 may have been carried out. */
export function createClient(firstToken: string | null, options: ClientOptions): Octokit {
  const octokit = new Octokit({
    baseUrl: options.apiUrl,
    userAgent: 'docwren',
    request: { fetch: fetchWithin(options.timeoutSeconds) },
    // A failure reaches the log once, through the job that it fails.
    log: { debug() {}, info() {}, warn() {}, error() {} },
  });
  let token = firstToken;
  octokit.hook.wrap('request', async (request, endpoint) => {
    const send = async () => {
      if (endpoint.method !== 'GET') await options.beforeWrite?.();
      if (token) endpoint.headers.authorization = `token ${token}`;
      return request(endpoint);
    };
    return send().catch(async (error) => {
      const renewed = statusOf(error) === 401 && (await options.renew?.());
      if (!renewed) throw error;
      token = renewed;
      return send();
    });
  });
  return octokit;
}

/** The HTTP status of an Octokit error. */
export function statusOf(error: unknown): number | undefined {
  return (error as { status?: number }).status;
}

/** Whether GitHub will go on refusing: the token may only read, or the pull request is locked or archived. */
export function isForbidden(error: unknown): boolean {
  return statusOf(error) === 403 && /not accessible by|locked|archived/i.test((error as Error).message);
}

export function unlessAbsent<T>(request: Promise<T>): Promise<T | null> {
  return request.catch((error) => (statusOf(error) === 404 ? null : Promise.reject(error)));
}
