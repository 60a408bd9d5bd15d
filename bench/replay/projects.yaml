# The projects whose history is replayed. No weight, threshold or rule may be fitted to them, or drawn from them.
# Rounds count back from `head`, over the commits that add to `sources` (git pathspecs).
version: 1

projects:
  - repo: python-attrs/cattrs
    stands_for: Python
    head: 82b02c07ca535a1ba656b935767d819eac9d383b
    sources: ["src/*.py"]
  - repo: mswjs/msw
    stands_for: TypeScript
    head: 8a19d5485adad2b8a816e04a937f4c76169cd5b9
    sources: ["src/*.ts", ":!*.test.ts"]
  - repo: failsafe-lib/failsafe
    stands_for: Java
    head: ed3f92739669769274cf5c9567fd422929c20ad2
    sources: ["*src/main/*.java"]
  - repo: hibiken/asynq
    stands_for: Go
    head: 785bb7208cb0766877fcc20ac1dbebe857a43c9b
    sources: ["*.go", ":!*_test.go", ":!*.pb.go"]
  - repo: console-rs/indicatif
    stands_for: Rust
    head: f65cf5cc17694623c382ce1b666de27abb45703c
    sources: ["src/*.rs"]
  - repo: safe-global/safe-smart-account
    stands_for: Solidity
    head: c35264b99a389254a25f589c8271394ba5db7f38
    sources: ["contracts/*.sol", ":!contracts/test/*"]
  - repo: brooklyn-data/dbt_artifacts
    stands_for: dbt
    head: 6d37fa068c47de8ab85722047ca5af3f873cd508
    sources: ["models/*.sql"]
  - repo: rails/solid_queue
    stands_for: Ruby, with few comments
    head: 29e818d9c1181195736ffc5d7c1d1c03757b7752
    sources: ["lib/*.rb", "app/*.rb"]
