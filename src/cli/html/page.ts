import { access, constants, stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { UserError } from '../../errors.ts';
import { html, Markup } from './markup.ts';

const STYLE = `
:root { color-scheme: light dark; --dim: #59636e; --rule: #d1d9e0; --accent: #0969da; --shade: #f6f8fa }
@media (prefers-color-scheme: dark) { :root { --dim: #9198a1; --rule: #3d444d; --accent: #4493f8; --shade: #1c2128 } }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h2 { margin: 2.5rem 0 .5rem }
a { color: var(--accent) }
code { font: .85em ui-monospace, monospace }
small { display: block; color: var(--dim); font-size: .85rem }
`;

/** One page that loads nothing and runs nothing. */
export function page(title: string, style: string, body: Markup): string {
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${new Markup(STYLE + style)}</style>
<h1>${title}</h1>
${body}
</html>
`.source;
}

/** Asked first, so that minutes of work are not lost to a mistyped path. */
export async function checkWritable(file: string): Promise<void> {
  const isFolder = (await stat(resolve(file)).catch(() => null))?.isDirectory();
  const hasFolder = await access(`${dirname(resolve(file))}/.`, constants.W_OK).then(
    () => true,
    () => false,
  );
  if (isFolder || !hasFolder)
    throw new UserError(`Cannot write "${file}".`, 'Name a file in a folder that you can write to.');
}
