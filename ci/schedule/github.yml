# Copy to .github/workflows/nightly.yml. Replace OWNER/arbiter with the repository that you have
# Arbiter from, and `make` and ./my-engine with your own.
name: Nightly fuzzing
on:
  schedule:
    - cron: "17 1 * * *"
  workflow_dispatch:
permissions:
  contents: read
  issues: write
concurrency: nightly-fuzzing
jobs:
  campaign:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: make
      - uses: actions/checkout@v4
        with:
          repository: OWNER/arbiter
          path: .arbiter
      - name: Build Arbiter
        run: .arbiter/ci/deps build && make -s -C .arbiter -j"$(nproc)"
      # A cache cannot be changed, so each night restores the newest one and saves its own.
      - uses: actions/cache/restore@v4
        with:
          path: arbiter-store
          key: arbiter-store-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: arbiter-store-
      - name: Fuzz
        env:
          GH_TOKEN: ${{ github.token }}
        run: >
          .arbiter/build/arbiter campaign run arbiter-store --uci ./my-engine --seconds 3600
          --html report.html --json report.json
          --on-new 'sed "s/^/    /" | gh issue create --title "Arbiter: new findings" --body-file -'
      # Also after a failure: those are the nights that matter.
      - uses: actions/cache/save@v4
        if: ${{ always() }}
        with:
          path: arbiter-store
          key: arbiter-store-${{ github.run_id }}-${{ github.run_attempt }}
      # GitHub drops a cache that lies unused for a week; this copy lasts longer.
      - uses: actions/upload-artifact@v4
        if: ${{ always() }}
        with:
          name: arbiter-campaign
          path: |
            report.html
            report.json
            arbiter-store/campaign.sqlite
