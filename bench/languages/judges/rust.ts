import { copyFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readRows } from '../rows.ts';
import { attempt, run } from '../shell.ts';
import { builtHelper, findings, helper, withScratch } from '../tools.ts';
import type { Judge } from '../types.ts';

const WITNESS_MANIFEST = `[package]
name = "witness"
edition = "2021"

[[bin]]
name = "witness"
path = "main.rs"

[dependencies]
proc-macro2 = { version = "1", features = ["span-locations"] }
syn = { version = "2", default-features = false, features = ["full", "parsing", "visit"] }

[profile.dev]
debug = false
`;

export const rust: Judge = {
  language: 'rust',
  tools: 'syn, rustdoc',
  projects: [
    {
      name: 'regex-syntax',
      source: { registry: 'crates', name: 'regex-syntax', version: '0.8.5' },
      include: ['src/**/*.rs'],
      support: ['Cargo.toml', 'benches/*'],
      style: 'rustdoc',
    },
  ],
  async examine({ root, files }) {
    const built = await builtHelper('rust_witness.rs', async (folder) => {
      await writeFile(join(folder, 'Cargo.toml'), WITNESS_MANIFEST);
      await copyFile(helper('rust_witness.rs'), join(folder, 'main.rs'));
      await run('cargo', ['build', '--target-dir', 'target'], { cwd: folder });
    });
    const seen = readRows(await run(join(built, 'target/debug/witness'), files, { cwd: root }));
    const { status, stderr } = await withScratch((target) =>
      attempt('cargo', ['doc', '--lib', '--no-deps', '--document-private-items', '--message-format=short'], {
        cwd: root,
        env: { CARGO_TARGET_DIR: target, RUSTDOCFLAGS: '--cap-lints warn' },
      }),
    );
    const errors = findings(stderr, /^(.+\.rs):\d+:\d+: (?!warning: missing documentation)(.*)/);
    if (status !== 0 && errors.length === 0) throw new Error(`rustdoc could not run: ${stderr}`);
    return { ...seen, errors };
  },
  sabotage: (text) => `${text}\n/// Adds an [imaginary] link.\npub fn added() {}\n`,
};
