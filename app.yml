# The GitHub App's manifest. `docwren serve` with no credentials registers the App from it.
name: docwren
description: Suggests doc comments on pull requests, in the repository's own words.

# Only the account that registers the App can install it.
public: false

default_events:
  - pull_request
  - issue_comment
  # Commands on a line of the diff.
  - pull_request_review_comment
  # A resolved suggestion is not made again.
  - pull_request_review_thread
  # The memory follows the default branch.
  - push
  # Transfers and deletions.
  - repository

default_permissions:
  metadata: read
  # To fetch with git. With `write`, /docwren apply and /docwren document open pull requests, and do not only reply with a patch.
  contents: read
  # To post reviews, and to comment and react in a pull request's conversation.
  pull_requests: write
  # GitHub sends issue_comment, which carries /summarize, only with this.
  issues: read
