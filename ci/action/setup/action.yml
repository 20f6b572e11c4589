name: Set up Arbiter
description: >-
  Build Arbiter and put it on PATH, with clang and the fuzzers if arbiter.ini has sources.
  Needs an Ubuntu runner.
runs:
  using: composite
  steps:
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/setup"'
