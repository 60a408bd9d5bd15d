name: docwren

on:
  pull_request:
    types: [opened, synchronize, reopened, ready_for_review]
  # For /summarize and /docwren.
  issue_comment:
    types: [created]
  pull_request_review_comment:
    types: [created]
  # Pull requests can read the caches of the default branch, but not those of one another.
  push:
    branches: [main]

permissions:
  contents: read
  pull-requests: write

jobs:
  docwren:
    if: >-
      !github.event.comment ||
      contains(github.event.comment.body, '/summari') ||
      contains(github.event.comment.body, '/docwren')
    runs-on: ubuntu-latest
    timeout-minutes: 30
    # Reviews of a pull request take turns, and a command never displaces one that waits.
    concurrency: docwren-${{ github.event.comment.id || github.event.pull_request.number || github.ref }}
    steps:
      - uses: OWNER/docwren@main
