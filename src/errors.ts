/** A failure that the user can act on. Front ends show its message alone, with no stack trace. */
export class UserError extends Error {
  override readonly name = 'UserError';

  constructor(problem: string, remedy: string, options?: ErrorOptions) {
    super(`${problem} ${remedy}`, options);
  }
}
