name: docwren
description: Suggests doc comments on pull requests and repairs stale ones, with a small model on the runner.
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
    - uses: actions/setup-node@v6
      with:
        node-version: 22
        package-manager-cache: false

    # In the Action's own folder. The repository under review is never checked out.
    - id: build
      name: Build docwren
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        npm ci --include=dev --no-audit --no-fund --loglevel=error
        echo "graphs=$(cat model-runner/graphs/*.{json,onnx} | git hash-object --stdin)" >> "$GITHUB_OUTPUT"

    - id: models
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/docwren/models/prepared
        key: docwren-models-${{ runner.arch }}-${{ steps.build.outputs.graphs }}-
        restore-keys: docwren-models-${{ runner.arch }}-${{ steps.build.outputs.graphs }}-

    - id: memory
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/docwren/memory
        key: docwren-memory-
        restore-keys: docwren-memory-

    - id: docwren
      name: Run docwren
      shell: bash
      working-directory: ${{ github.action_path }}
      run: node dist/src/cli/main.js action
      env:
        GITHUB_TOKEN: ${{ github.token }}
        DOCWREN_HOME: ${{ runner.temp }}/docwren
        DOCWREN_RUNNER_URL: ${{ inputs.runner-url }}
        DOCWREN_RUNNER_TOKEN: ${{ inputs.runner-token }}

    - if: steps.docwren.outputs.models && !endsWith(steps.models.outputs.cache-matched-key, steps.docwren.outputs.models)
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/docwren/models/prepared
        key: ${{ steps.models.outputs.cache-primary-key }}${{ steps.docwren.outputs.models }}

    - if: steps.docwren.outputs.memory && !endsWith(steps.memory.outputs.cache-matched-key, steps.docwren.outputs.memory)
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/docwren/memory
        key: docwren-memory-${{ steps.docwren.outputs.memory }}
