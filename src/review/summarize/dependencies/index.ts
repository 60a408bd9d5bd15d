// The dependencies that a change adds, removes, or moves to another version or group.
import { rolesByPath } from '../../../languages/file-role.ts';
import type { Target } from '../../change/target.ts';
import { groupBy } from '../../group-by.ts';
import { textOf } from '../files/index.ts';
import type { DependencyChange } from '../report.ts';
import { type Dependency, dependenciesIn, isManifest } from './manifests.ts';

export async function dependencyChanges(
  { base, head, files }: Target,
  isWanted: (path: string) => boolean,
): Promise<DependencyChange[]> {
  const manifests = files
    .map((file) => ({ ...file, name: file.path ?? file.oldPath ?? '' }))
    .filter(({ name }) => isManifest(name) && isWanted(name));
  const roles = await rolesByPath(
    head,
    manifests.map(({ name }) => name),
  );
  const changes: DependencyChange[] = [];
  // A fixture's manifest, or a vendored package's, is not the project's.
  for (const { name, path, oldPath } of manifests.filter(({ name }) => (roles.get(name) ?? 'own') === 'own')) {
    const texts = await Promise.all([textOf(base, oldPath), textOf(head, path)]);
    const [old, now] = texts.map((text) => (text === null ? null : text === '' ? [] : dependenciesIn(name, text)));
    if (old && now) changes.push(...compared(old, now).map((one) => ({ path: name, ...one })));
  }
  return changes;
}

function compared(old: Dependency[], now: Dependency[]): Omit<DependencyChange, 'path'>[] {
  const [oldByName, byName] = [groupBy(old, ({ name }) => name), groupBy(now, ({ name }) => name)];
  const side = (one: Dependency | undefined) =>
    one ? { version: one.version, group: one.group, ...(one.features && { features: one.features }) } : null;
  const isSame = (a: Dependency, b: Dependency) =>
    a.group === b.group && a.version === b.version && a.features?.join() === b.features?.join();
  return [...new Set([...byName.keys(), ...oldByName.keys()])].flatMap((name) => {
    const [was, is] = [oldByName.get(name) ?? [], byName.get(name) ?? []];
    const gone = was.filter((one) => !is.some((other) => isSame(one, other)));
    const come = is.filter((one) => !was.some((other) => isSame(one, other)));
    const kept = come.map((one) => {
      const at = gone.findIndex(({ group }) => group === one.group);
      return {
        name,
        before: side(at < 0 && come.length > 1 ? undefined : gone.splice(Math.max(at, 0), 1)[0]),
        after: side(one),
      };
    });
    return [...kept, ...gone.map((one) => ({ name, before: side(one), after: null }))];
  });
}
