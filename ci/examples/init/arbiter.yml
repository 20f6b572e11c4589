# Fails a pull request that makes the rules worse or the code clearly slower. arbiter.ini says what
# to build and check; if the build needs more packages, install them before the step "Check".
name: Arbiter
on:
  pull_request:
  push:
    branches: [main, master]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: read
      security-events: write
    steps:
      # A pull request is checked out as a merge, whose first parent is the base.
      - uses: actions/checkout@v6
        with:
          fetch-depth: 2
          persist-credentials: false
      - uses: OWNER/arbiter/ci/action/setup@main
      - name: Fetch the corpus of the nights
        uses: actions/cache/restore@v5
        with:
          path: .arbiter/store
          key: arbiter-store-
          restore-keys: arbiter-store-
      - name: Check
        run: |
          mkdir -p arbiter-reports
          arbiter check --base-revision HEAD^ --replay .arbiter/store --require coverage \
            --sarif arbiter-reports/findings.sarif --html arbiter-reports/report.html \
            --markdown arbiter-reports/summary.md
      - name: Show the summary
        if: ${{ !cancelled() && hashFiles('arbiter-reports/summary.md') != '' }}
        run: cat arbiter-reports/summary.md >>"$GITHUB_STEP_SUMMARY"
      # This needs code scanning, which a private repository may lack.
      - name: Put the findings on their lines
        if: ${{ !cancelled() && hashFiles('arbiter-reports/findings.sarif') != '' }}
        continue-on-error: true
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: arbiter-reports/findings.sarif
          category: arbiter
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: arbiter-reports
          path: arbiter-reports

  # GitHub turns off a public repository's schedule after 60 days without activity, and leaves it
  # off. This turns it on again with the next change, unless a person turned it off.
  resume-nights:
    if: ${{ github.event_name == 'push' }}
    runs-on: ubuntu-24.04
    permissions:
      actions: write
    steps:
      - env:
          GH_TOKEN: ${{ github.token }}
        run: |
          nightly="repos/$GITHUB_REPOSITORY/actions/workflows/arbiter-nightly.yml"
          if [ "$(gh api "$nightly" --jq .state)" = disabled_inactivity ]; then
            gh api --method PUT "$nightly/enable"
          fi
