export interface Pace {
  /** The wait before a failed job's second attempt, which then doubles. */
  retrySeconds: number;
  /** How long GitHub may take to answer, and a worker may miss its heartbeat. */
  timeoutSeconds: number;
  writeGapSeconds: number;
  /** How long a pull request must go without a push before it is reviewed. */
  quietSeconds: number;
  /** How often a job that has the model looks whether its work is still wanted. */
  watchSeconds: number;
  /** The shortest turn at the model. Each turn costs a fetch and a few calls to GitHub. */
  turnSeconds: number;
  /** How long stale comments may wait for the model's part of their review. */
  patienceSeconds: number;
}

/** At 60 these are what GitHub asks for: a minute before a retry, and a second between writes. */
export function paceOf(retrySeconds: number, quietSeconds: number): Pace {
  return {
    retrySeconds,
    quietSeconds,
    timeoutSeconds: Math.max(10, retrySeconds),
    writeGapSeconds: retrySeconds / 60,
    watchSeconds: Math.max(1, retrySeconds / 6),
    turnSeconds: retrySeconds / 6,
    patienceSeconds: retrySeconds / 2,
  };
}
