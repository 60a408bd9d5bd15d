/** One dialect, Postgres, whether it is embedded or a server. */
export interface Database {
  readonly backend: 'pglite' | 'postgres';
  /** Without `values`, the text may hold several statements, which run as one transaction. */
  query<Row>(text: string, values?: unknown[]): Promise<Row[]>;
  close(): Promise<void>;
}
