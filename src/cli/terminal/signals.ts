/** Resolves at the first SIGTERM or SIGINT. A second Ctrl-C ends the process at once. */
export function toldToStop(): Promise<null> {
  let isStopping = false;
  return new Promise((resolve) => {
    // The listeners stay, since the lock library raises a signal again when it finds no other.
    for (const signal of ['SIGTERM', 'SIGINT'] as const) {
      process.on(signal, () => {
        if (isStopping && signal === 'SIGINT') process.exit(130);
        isStopping = true;
        resolve(null);
      });
    }
  });
}
