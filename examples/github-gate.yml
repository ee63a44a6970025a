# Gates a candidate ROCm against the one in use. Copy it to .github/workflows/ in a repository that
# holds the suite, and register a runner that has an AMD GPU and both releases.
name: Atomics gate

on:
  workflow_dispatch:
    inputs:
      baseline:
        description: The ROCm in use
        default: /opt/rocm
      candidate:
        description: The ROCm to judge
        required: true

permissions:
  contents: read

jobs:
  gate:
    runs-on: [self-hosted, linux]
    timeout-minutes: 120
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4

      # A baseline may be red (1), but it must have been tested.
      - name: Run the baseline
        env:
          ROCM_PATH: ${{ inputs.baseline }}
        run: scripts/conform --device rocm --build-dir build-baseline --results-dir gate/baseline || test $? = 1

      - name: Run the candidate
        env:
          ROCM_PATH: ${{ inputs.candidate }}
        run: scripts/conform --device rocm --build-dir build-candidate --results-dir gate/candidate

      - name: Compare them
        if: ${{ !cancelled() }}
        run: |
          scripts/report gate/candidate
          scripts/compare --markdown gate/baseline gate/candidate | tee -a "$GITHUB_STEP_SUMMARY"

      - uses: actions/upload-artifact@v4
        if: ${{ always() }}
        with:
          name: atomics-gate
          path: |
            gate/*/results.json
            gate/*/junit.xml
            gate/*/report.html
