# Copy to .github/workflows/rules.yml. Replace OWNER/arbiter with the repository that you have
# Arbiter from, and `make` and ./my-engine with your own.
name: Rules
on: [push, pull_request]
permissions:
  contents: read
jobs:
  rules:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - run: make
      - uses: OWNER/arbiter/ci/action@main
        with:
          engine: ./my-engine
          require: coverage
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: arbiter-reports
          path: arbiter-reports
