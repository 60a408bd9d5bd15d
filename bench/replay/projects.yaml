# The projects whose history is replayed. None may be in training/corpus/manifest.yaml.
# Rounds count back from `head`, over the commits that add to `sources` (git pathspecs).
version: 1

projects:
  - repo: encode/httpx
    stands_for: Python
    head: ae1b9f66238f75ced3ced5e4485408435de10768
    sources: ["httpx/*.py"]
  - repo: honojs/hono
    stands_for: TypeScript
    head: 28a9c128912de19f3fb28b00ae289c9b93f6f392
    sources: ["src/*.ts", ":!*.test.ts"]
  - repo: jhy/jsoup
    stands_for: Java
    head: 46b620860af930eedc193a705eaf7cea5aec89a6
    sources: ["src/main/*.java"]
  - repo: hashicorp/raft
    stands_for: Go
    head: 1837036daf50bd973bcb0f3fc536b2d451cebf5d
    sources: ["*.go", ":!*_test.go"]
  - repo: tokio-rs/axum
    stands_for: Rust
    head: 3d78036dcac289d6c1d54934708acb6a5bd73686
    sources: ["axum*/src/*.rs", ":!*/tests/*"]
  - repo: sablier-labs/v2-core
    stands_for: Solidity
    head: 1c0a3290313eea636b303fc123d5369e84baac52
    sources: ["src/*.sol"]
    walk: all
  - repo: FlipsideCrypto/near-models
    stands_for: dbt
    head: e1b31b02a06bad1f0fa8e4bd281e7cbd93550f19
    sources: ["models/*.sql"]
  - repo: coleifer/huey
    stands_for: few comments
    head: 358bdc58b1ce671daa65d92a5194d3d153939d6d
    sources: ["huey/*.py", ":!huey/tests/*"]
