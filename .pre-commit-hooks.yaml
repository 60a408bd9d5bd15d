- id: docwren
  name: docwren
  description: Fails on the doc comments that the commit makes false. It loads no model.
  language: node
  entry: docwren check --structure-only --staged
  # A comment may cite a name in a deleted file, and pre-commit passes no deleted file.
  always_run: true
  pass_filenames: false
  stages: [pre-commit]
  # The first that installs with `npm install --install-links git+file://...`, and so can build docwren.
  minimum_pre_commit_version: 4.6.2
