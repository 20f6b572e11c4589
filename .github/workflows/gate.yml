name: Gate
on: pull_request
permissions:
  contents: read
jobs:
  gate:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - run: make gate BASE="$BASE_REVISION"
        env:
          BASE_REVISION: ${{ github.event.pull_request.base.sha }}
  ci:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - run: .ci/run
