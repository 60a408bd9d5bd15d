name: docwren

on:
  pull_request:
    types: [opened, synchronize, reopened, ready_for_review]
  # For /summarize and /docwren.
  issue_comment:
    types: [created]
  pull_request_review_comment:
    types: [created]
  # These fill the default branch's caches, which every pull request reads. GitHub drops a cache that lies unused for a week.
  push:
    branches: [main]
  schedule:
    - cron: 17 3 * * 1,4
  workflow_dispatch:

permissions:
  # With `write`, /docwren apply and /docwren document open pull requests. With `read`, they reply with a patch.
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
