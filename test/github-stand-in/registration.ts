import { randomBytes } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { z } from 'zod';
import type { RegisteredApp } from './app.ts';
import { Refusal } from './refusal.ts';

/** The parameters that GitHub's page on registering an App from a manifest lists. */
const manifestSchema = z.strictObject({
  name: z.string().max(34).optional(),
  url: z.url(),
  hook_attributes: z.strictObject({ url: z.url(), active: z.boolean().optional() }),
  redirect_url: z.url(),
  description: z.string().optional(),
  public: z.boolean().optional(),
  default_events: z.array(z.string()),
  default_permissions: z.record(z.string(), z.enum(['read', 'write'])),
});

/** The pages that a browser meets in the manifest flow. False when the address is none of them. */
export async function serveRegistration(
  app: RegisteredApp,
  url: URL,
  request: IncomingMessage,
  response: ServerResponse,
) {
  const page = (body: string) => response.writeHead(200, { 'content-type': 'text/html' }).end(body);
  const form = /^(?:\/organizations\/([\w-]+))?\/settings\/apps\/new$/.exec(url.pathname);
  if (form && request.method === 'POST') {
    const sent = JSON.parse(new URLSearchParams(await text(request)).get('manifest') ?? '{}');
    const { data: manifest, error } = manifestSchema.safeParse(sent);
    if (!manifest) throw new Refusal(422, `Invalid GitHub App configuration: ${error?.message}`);
    const code = randomBytes(10).toString('hex');
    app.registration = { organization: form[1], manifest, code };
    app.webhookUrl = manifest.hook_attributes.url;
    const back = `${manifest.redirect_url}?code=${code}&amp;state=${url.searchParams.get('state')}`;
    page(`<a href="${back}">Create GitHub App</a>`);
  } else if (url.pathname === `/github-apps/${app.slug}/installations/new`) page('<h1>Install</h1>');
  else return false;
  return true;
}
