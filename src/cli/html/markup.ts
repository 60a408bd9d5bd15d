/** HTML that is safe as it stands. */
export class Markup {
  constructor(readonly source: string) {}
}

type Value = string | number | Markup | Value[];

/** A template in which every value is escaped, unless it is itself the result of one. */
export function html(parts: TemplateStringsArray, ...values: Value[]): Markup {
  return new Markup(String.raw({ raw: parts }, ...values.map(sourceOf)));
}

function sourceOf(value: Value): string {
  if (Array.isArray(value)) return value.map(sourceOf).join('');
  return value instanceof Markup
    ? value.source
    : String(value).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}
