import MarkdownIt from 'markdown-it';
import type { Answer } from '../http.ts';
import type { Manifest } from '../manifest.ts';

export interface Choices {
  address: string;
  organization: string;
  name: string;
}

const { escapeHtml: text } = new MarkdownIt().utils;

const STYLE = `:root { color-scheme: light dark }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 36rem; margin: 3rem auto; padding: 0 1rem }
label, small { display: block } label { margin-top: 1.2rem; font-weight: 600 } small { opacity: .75 }
input, button { font: inherit; padding: .4rem .7rem; box-sizing: border-box } input { width: 100% }
button { margin-top: 1.5rem } code { overflow-wrap: anywhere }
[role=alert] { border-left: 4px solid #d1242f; padding-left: .8rem }`;

function page(status: number, title: string, body: string): Answer {
  return {
    status,
    text: `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>${title}</title><style>${STYLE}</style><main><h1>${title}</h1>${body}</main></html>`,
    headers: {
      'content-type': 'text/html; charset=utf-8',
      'content-security-policy': "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
      // The address holds the key.
      'referrer-policy': 'strict-origin',
      'cache-control': 'no-store',
    },
  };
}

export function choicesPage(choices: Choices, problem?: string): Answer {
  const field = (id: keyof Choices, label: string, hint: string, attributes = '') =>
    `<label for="${id}">${label}</label><small id="${id}-hint">${hint}</small>
<input id="${id}" name="${id}" value="${text(choices[id])}" aria-describedby="${id}-hint" ${attributes}>`;
  return page(
    problem ? 400 : 200,
    'Set up docwren',
    `<p>This registers a private GitHub App that sends its webhooks to this server.</p>
${problem ? `<p role="alert">${text(problem)}</p>` : ''}<form method="post">
${field('address', 'Public address', 'Where GitHub can reach this server, such as https://docwren.example.com.', 'type="url" required')}
${field('organization', 'Organization', 'The owner of the repositories. Leave it empty for your own account.')}
${field('name', 'App name', 'Its comments appear under this name, which no other App may have.', 'maxlength="34" required')}
<button>Continue</button></form>`,
  );
}

export function confirmationPage(action: string, manifest: Manifest & { hook_attributes: { url: string } }): Answer {
  const permissions = Object.entries(manifest.default_permissions).map(
    ([name, level]) => `<li>${level} ${name.replace('_', ' ')}</li>`,
  );
  return page(
    200,
    'Register the App',
    `<p>${text(manifest.name)} will send webhooks to <code>${text(manifest.hook_attributes.url)}</code>.
In the repositories that you choose, it may:</p><ul>${permissions.join('')}</ul>
<form method="post" action="${text(action)}">
<input type="hidden" name="manifest" value="${text(JSON.stringify(manifest))}">
<button>Register on GitHub</button></form>`,
  );
}

export function donePage(installUrl: string, file: string, needsSecret: boolean): Answer {
  const secret = `<p role="alert">GitHub made no webhook secret, so docwren did. Copy WEBHOOK_SECRET from that file to
the App's settings page: until then every delivery is refused.</p>`;
  return page(
    200,
    'The App is registered',
    `<p>docwren is starting. The App's credentials are in <code>${text(file)}</code>.</p>${needsSecret ? secret : ''}
<p><a href="${text(installUrl)}">Install it on your repositories</a></p>`,
  );
}

export function refusalPage(status: number, problem: string): Answer {
  return page(status, 'Set up docwren', `<p role="alert">${text(problem)}</p>`);
}
