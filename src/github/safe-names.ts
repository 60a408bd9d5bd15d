/** Git can be made to store a path that leaves the tree. It would do the same in a link or a patch. */
export function isSafePath(path: string): boolean {
  return !/\p{Cc}/u.test(path) && path.split(/[/\\]/).every((part) => !/^(\.{0,2}|\.git)$/i.test(part));
}

/** Refuses what git would read as an option, a range or a revision expression. */
export function isSafeBranch(name: string): boolean {
  return name !== '' && !/^-|\.\.|@\{|[\p{Cc} ~^:?*[\\]/u.test(name);
}
