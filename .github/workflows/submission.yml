# Anyone can start this workflow by opening an issue. So the job that runs dependencies can only read,
# and the job that can write runs none. An issue's jobs share the main branch's caches, so no workflow
# of this repository restores a cache.
name: Submitted result

on:
  issues:
    types: [opened, edited]

permissions:
  contents: read

concurrency:
  group: submission-${{ github.event.issue.number }}
  cancel-in-progress: true

jobs:
  check:
    if: startsWith(github.event.issue.title, 'Benchmark result:') && github.event.issue.state == 'open'
    runs-on: ubuntu-latest
    timeout-minutes: 75
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 20
          package-manager-cache: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: harness/go.mod
          cache: false
      - run: bash .github/check-submission.sh
        env:
          HANDOVER: ${{ runner.temp }}/handover
      - if: always()
        uses: actions/upload-artifact@v7
        with:
          name: handover
          path: ${{ runner.temp }}/handover
          overwrite: true

  propose:
    needs: check
    # It also runs after a failed check, to say so on the issue.
    if: "!cancelled() && needs.check.result != 'skipped'"
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
      issues: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v7
        # A check that failed early has handed nothing over.
        continue-on-error: true
        with:
          name: handover
          # Outside the checkout, where it cannot replace the script.
          path: ${{ runner.temp }}/handover
      - run: bash .github/propose-submission.sh
        env:
          CHECK_RESULT: ${{ needs.check.result }}
          GH_TOKEN: ${{ github.token }}
          HANDOVER: ${{ runner.temp }}/handover
          ISSUE: ${{ github.event.issue.number }}
          RUN_URL: ${{ github.server_url }}/${{ github.repository }}/actions/runs/${{ github.run_id }}
