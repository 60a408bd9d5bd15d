export interface Finding {
  check: string;
  /** The service can run with a warning, but not with a failure. */
  status: 'ok' | 'warning' | 'failed';
  detail: string;
}

export type Verdict = Omit<Finding, 'check'>;

export const ok = (detail: string): Verdict => ({ status: 'ok', detail });
export const warning = (detail: string): Verdict => ({ status: 'warning', detail });
export const failed = (detail: string): Verdict => ({ status: 'failed', detail });

/** An error is a failure, and does not stop the other checks. */
export async function examine(check: string, look: () => Promise<Verdict>): Promise<Finding> {
  return { check, ...(await look().catch((error: Error) => failed(error.message))) };
}
