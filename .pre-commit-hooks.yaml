- id: docwren
  name: docwren
  description: Fails on the doc comments that the commit makes false. It loads no model.
  language: node
  entry: docwren check --structure-only --base HEAD --
  types: [text]
  # One comment may cite a name that another file changes.
  require_serial: true
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
