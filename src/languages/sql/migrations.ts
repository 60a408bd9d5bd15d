const FOLDER =
  /(?:^|\/)(?:[\w.-]*[_.-])?(?:migrations?|migrate|changelogs?|changesets?|evolutions|drizzle|flyway|liquibase|sqitch)(?:[_.-][\w.-]*)?\//i;

const FILE_NAMES = [
  // Flyway: versioned, undo and baseline, then repeatable, which runs again when its checksum changes.
  /^(?:[VUB]\d[\d._]*|R)__/,
  // golang-migrate, sqlx, Diesel, Hasura, Postgrator and Prisma.
  /(?:^|[._-])(?:up|down|do|undo|migration)(?:\.[\w-]+)?\.sql$/i,
  // A timestamp or a padded sequence number: Supabase, Atlas, dbmate, tern, Drizzle.
  /^(?:\d{8,}|0\d{2,})(?:[_.-]|$)/,
];

const MARKER =
  /^[ \t]*(?:--|#)[- \t]*(?:\+goose |\+migrate |migrate:up|liquibase formatted sql|changeset \S+:|!Ups|\/\/ ?@UNDO|create above \/ drop below|atlas:|> statement-breakpoint|(?:Deploy|Revert|Verify) \S+ (?:to|from|on) \w+\r?$)/im;

/** Whether a migration tool runs the file. Most keep a checksum, so one that has been merged must never be edited. */
export function isMigration(path: string, text: string): boolean {
  const name = path.slice(path.lastIndexOf('/') + 1);
  return FOLDER.test(path) || FILE_NAMES.some((pattern) => pattern.test(name)) || MARKER.test(text);
}
