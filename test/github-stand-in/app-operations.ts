import type { Answer, Call } from './operations.ts';
import { found, Refusal } from './refusal.ts';
import type { Site } from './repository.ts';

type AppOperation = (site: Site, call: Call) => Answer;

const REDELIVERY_MS = 3 * 24 * 3_600_000;

const appJson = ({ app, url }: Site) => ({
  id: app.id,
  slug: app.slug,
  html_url: `${url}/github-apps/${app.slug}`,
  permissions: app.permissions,
  events: app.events,
});

/** The one call that needs no credentials. Its code works once. */
export function convertManifest(site: Site, { params }: Call): Answer {
  const { app } = site;
  if (!app.registration || app.registration.code !== params.code) throw new Refusal(404, 'Not Found');
  app.registration.code = null;
  return [201, { ...appJson(site), pem: app.privateKey, webhook_secret: app.webhookSecret }];
}

/** Called with the App's JWT. */
export const APP_OPERATIONS: Record<string, AppOperation> = {
  'apps/get-authenticated': (site) => [200, appJson(site)],
  'apps/get-webhook-config-for-app': ({ app }) => [200, { url: app.webhookUrl ?? '' }],
  'apps/list-installations': ({ app }) => [
    200,
    [...app.installations].map(([id, { isSuspended, permissions = app.permissions }]) => ({
      id,
      permissions,
      suspended_at: isSuspended ? new Date().toISOString() : null,
    })),
  ],
  'apps/create-installation-access-token': ({ app, repositories }, { params, body }) => {
    const installationId = Number(params.installation_id);
    if (found(app.installations.get(installationId)).isSuspended) {
      throw new Refusal(403, 'This installation has been suspended');
    }
    const asked: (number | string)[] | undefined = body.repository_ids ?? body.repositories;
    const reachable = repositories.filter(
      ({ id, name, ...each }) =>
        each.installationId === installationId && (!asked || asked.includes(id) || asked.includes(name)),
    );
    if (reachable.length < (asked?.length ?? 0)) {
      const problem = 'There is at least one repository that does not exist or is not accessible';
      throw new Refusal(422, `${problem} to the parent installation.`);
    }
    const ids = reachable.map(({ id }) => id);
    return [201, { ...app.issueToken(ids, body.permissions), repositories: asked && reachable }];
  },
  'apps/list-webhook-deliveries': ({ app }) => [
    200,
    app.attempts
      .map(({ id, delivery, at, status }) => ({ id, guid: delivery.id, delivered_at: at, status_code: status }))
      .sort((a, b) => b.delivered_at.getTime() - a.delivered_at.getTime()),
  ],
  'apps/redeliver-webhook-delivery': ({ app }, { params }) => {
    const { delivery, at } = found(app.attempts.find(({ id }) => String(id) === params.delivery_id));
    if (Date.now() - at.getTime() > REDELIVERY_MS) throw new Refusal(422, 'This delivery is too old to redeliver');
    void app.deliver(delivery);
    return [202, {}];
  },
};
