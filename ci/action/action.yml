name: Arbiter
description: Check a chess engine or library against the FIDE Laws. Needs an Ubuntu runner.
inputs:
  engine:
    description: The command that starts a UCI or XBoard engine. Give exactly one of the subjects.
  uci:
    description: The command that starts a UCI engine.
  xboard:
    description: The command that starts an XBoard engine.
  script:
    description: A perftree script.
  adapter:
    description: The command that starts an adapter.
  plugin:
    description: The path of a plugin.
  library:
    description: A library that Arbiter has an adapter for, as NAME or NAME=PATH.
  base:
    description: An older build of the subject. Then only what is worse than there fails.
  require:
    description: What must have been checked for a pass, such as `coverage` or `coverage,san`.
  cases:
    description: How many cases to ask. The same number, seed and version repeat exactly.
    default: "20000"
  seed:
    description: The seed of the generated cases.
    default: "1"
  baseline:
    description: A file of accepted findings.
  options:
    description: Further arguments of `arbiter check`, one a line.
  reports:
    description: The folder for junit.xml, result.json, report.html, summary.md and findings.sarif.
    default: arbiter-reports
outputs:
  verdict:
    description: conforms, findings, error or inconclusive
    value: ${{ steps.check.outputs.verdict }}
runs:
  using: composite
  steps:
    - name: Build Arbiter
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH/../.."
        ci/deps build
        make -s -j"$(nproc)"
    - name: Check
      id: check
      shell: bash
      # Inputs travel in the environment, so that none is ever read as shell code.
      env:
        INPUT_ENGINE: ${{ inputs.engine }}
        INPUT_UCI: ${{ inputs.uci }}
        INPUT_XBOARD: ${{ inputs.xboard }}
        INPUT_SCRIPT: ${{ inputs.script }}
        INPUT_ADAPTER: ${{ inputs.adapter }}
        INPUT_PLUGIN: ${{ inputs.plugin }}
        INPUT_LIBRARY: ${{ inputs.library }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_REQUIRE: ${{ inputs.require }}
        INPUT_CASES: ${{ inputs.cases }}
        INPUT_SEED: ${{ inputs.seed }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_OPTIONS: ${{ inputs.options }}
        INPUT_REPORTS: ${{ inputs.reports }}
      run: '"$GITHUB_ACTION_PATH/check" "$GITHUB_ACTION_PATH/../../build/arbiter"'
