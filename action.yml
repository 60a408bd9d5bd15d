name: docwren
description: Suggests doc comments on pull requests and repairs stale ones, with a model on the runner.
branding:
  icon: feather
  color: gray-dark

inputs:
  runner-url:
    description: A `docwren runner` to use in place of this machine's processor.
    default: ""
  runner-token:
    description: Its token.
    default: ""

outputs:
  outcome:
    description: How it ended, such as posted, nothing-to-say or forbidden.
    value: ${{ steps.docwren.outputs.outcome }}

runs:
  using: composite
  steps:
    - uses: actions/setup-node@249970729cb0ef3589644e2896645e5dc5ba9c38 # v6.5.0
      with:
        node-version: 22
        package-manager-cache: false

    # The Action's own files. The repository under review is never checked out.
    - id: source
      name: Name this version of docwren
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        files="package.json package-lock.json tsconfig.json app.yml docwren.schema.json"
        files="$files THIRD-PARTY-NOTICES.md licenses model-runner scripts src training"
        # A hidden folder, such as a virtual environment, is no part of the build.
        digest() { find "$@" -name '.*' -prune -o -type f -print | LC_ALL=C sort | git hash-object --stdin-paths | git hash-object --stdin; }
        read -ra names <<< "$files"
        {
          echo "files=$files"
          echo "build=$(digest "${names[@]}")"
          echo "graphs=$(digest model-runner/graphs/*.json)"
        } >> "$GITHUB_OUTPUT"

    - id: built
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/docwren-build
        key: docwren-build-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.build }}

    - id: build
      name: Build docwren
      if: steps.built.outputs.cache-hit != 'true'
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        read -ra names <<< "$FILES"
        mkdir -p "$BUILD"
        cp -R "${names[@]}" "$BUILD"
        cd "$BUILD"
        npm ci --include=dev --no-audit --no-fund --loglevel=error
        npm prune --omit=dev --ignore-scripts --no-audit --no-fund --loglevel=error
      env:
        FILES: ${{ steps.source.outputs.files }}
        BUILD: ${{ runner.temp }}/docwren-build

    - if: steps.built.outputs.cache-hit != 'true'
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/docwren-build
        key: ${{ steps.built.outputs.cache-primary-key }}

    - id: models
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/docwren/models/prepared
        key: docwren-models-${{ runner.arch }}-${{ steps.source.outputs.graphs }}-
        restore-keys: docwren-models-${{ runner.arch }}-${{ steps.source.outputs.graphs }}-

    - id: memory
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/docwren/memory
        key: docwren-memory-
        restore-keys: docwren-memory-

    - id: docwren
      name: Run docwren
      shell: bash
      working-directory: ${{ runner.temp }}/docwren-build
      run: node dist/src/cli/main.js action
      env:
        GITHUB_TOKEN: ${{ github.token }}
        DOCWREN_HOME: ${{ runner.temp }}/docwren
        DOCWREN_RUNNER_URL: ${{ inputs.runner-url }}
        DOCWREN_RUNNER_TOKEN: ${{ inputs.runner-token }}

    # Only for the default branch. A pull request's copy would serve no other, and three would fill the cache.
    - if: >-
        steps.docwren.outputs.outcome == 'indexed' && steps.docwren.outputs.models &&
        !endsWith(steps.models.outputs.cache-matched-key, steps.docwren.outputs.models)
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/docwren/models/prepared
        key: ${{ steps.models.outputs.cache-primary-key }}${{ steps.docwren.outputs.models }}

    - if: steps.docwren.outputs.memory && !endsWith(steps.memory.outputs.cache-matched-key, steps.docwren.outputs.memory)
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/docwren/memory
        key: docwren-memory-${{ steps.docwren.outputs.memory }}
