import { join } from 'node:path';
import type { RegisteredApp } from './app.ts';
import { type Files, GitStore } from './git-store.ts';
import { PullRequest, type PullRequestOptions } from './pull-request.ts';

/** What a repository needs of the site that hosts it. */
export interface Site {
  url: string;
  folder: string;
  app: RegisteredApp;
  repositories: HostedRepository[];
  nextId(): number;
}

export class HostedRepository {
  readonly id: number;
  readonly store: GitStore;
  readonly pulls: PullRequest[] = [];
  /** Anybody else can read, as on a public repository. */
  readonly collaborators: Record<string, 'admin' | 'write'> = { maintainer: 'write' };
  owner = 'acme';
  name: string;
  isPrivate = false;
  /** Null when the App is not installed on it. */
  installationId: number | null;

  constructor(
    readonly site: Site,
    files: Files,
  ) {
    this.id = site.nextId();
    this.installationId = site.app.installationId;
    this.name = `shop-${this.id}`;
    this.store = new GitStore(join(site.folder, `${this.id}.git`));
    this.store.commit('refs/heads/main', [], { 'README.md': '# Shop\n', ...files });
  }

  get url(): string {
    return `${this.site.url}/${this.owner}/${this.name}`;
  }

  /** Commits to a branch; `from` starts the branch there. */
  commit(branch: string, files: Files, from = branch): string {
    return this.store.commit(`refs/heads/${branch}`, [from], files);
  }

  /** Commits to a branch, and says so. Another `from` makes it a force-push. */
  async push(branch: string, files: Files, from = branch): Promise<void> {
    await this.announce('push', { ref: `refs/heads/${branch}`, after: this.commit(branch, files, from) });
  }

  announce(event: string, payload: object): Promise<void> {
    return this.site.app.announce(event, { repository: this.toJSON(), ...payload }, this.installationId ?? undefined);
  }

  /** Opens a pull request for `files`, or with none, for a head branch that already exists. */
  async openPull(files: Files | null, options: PullRequestOptions = {}): Promise<PullRequest> {
    const pull = new PullRequest(this, this.pulls.length + 1, files, options);
    this.pulls.push(pull);
    await pull.announce('opened');
    return pull;
  }

  toJSON() {
    return {
      id: this.id,
      name: this.name,
      full_name: `${this.owner}/${this.name}`,
      owner: { login: this.owner, type: 'Organization' },
      private: this.isPrivate,
      html_url: this.url,
      clone_url: `${this.url}.git`,
      default_branch: 'main',
    };
  }
}
