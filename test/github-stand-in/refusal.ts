/** An error answer, in GitHub's shape. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly errors?: unknown[],
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
  }
}

/** The forms that a rate limit takes, each asking for a wait of `seconds`, but for the last, which does not say. */
export const RATE_LIMITS = {
  primary: (seconds: number) =>
    new Refusal(403, 'API rate limit exceeded for installation ID 77.', undefined, {
      'x-ratelimit-remaining': '0',
      'x-ratelimit-reset': String(Math.ceil(Date.now() / 1000) + seconds),
    }),
  secondary: (seconds: number) =>
    new Refusal(429, 'You have exceeded a secondary rate limit.', undefined, { 'retry-after': String(seconds) }),
  unannounced: () => new Refusal(403, 'You have exceeded a secondary rate limit.'),
};

export function found<T>(value: T | undefined): T {
  if (value === undefined) throw new Refusal(404, 'Not Found');
  return value;
}
