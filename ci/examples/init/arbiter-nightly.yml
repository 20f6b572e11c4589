# Fuzzes the subject of arbiter.ini every night, and opens an issue for what is new. With `sources`
# there, the fuzzers are guided by the coverage of your code and run under the sanitizers.
name: Arbiter nightly
on:
  # GitHub stops this after 60 days without activity; arbiter.yml resumes it at the next push.
  schedule:
    - cron: "17 1 * * *"
  workflow_dispatch:
permissions:
  contents: read
  issues: write
concurrency: arbiter-nightly
jobs:
  campaign:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      # With the whole history, a finding can name its commit.
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: OWNER/arbiter/ci/action/setup@main
      # A cache cannot be changed, so each night restores the newest one and saves its own.
      - uses: actions/cache/restore@v5
        with:
          path: .arbiter/store
          key: arbiter-store-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: arbiter-store-
      - name: Fuzz
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          arbiter campaign run .arbiter/store --seconds 3600 \
            --on-new 'sed "s/^/    /" | gh issue create --title "Arbiter: new findings" --body-file -'
      - name: Find the commits, and write the morning page
        if: ${{ !cancelled() }}
        run: |
          mkdir -p arbiter-reports
          arbiter campaign status .arbiter/store --json - |
            jq -r '.findings[] | select(.state == "new" or .state == "back") | .id' | head -n 5 |
            while read -r id; do
              arbiter campaign bisect .arbiter/store "$id" </dev/null || true
            done
          arbiter campaign report .arbiter/store --html arbiter-reports/report.html \
            --json arbiter-reports/report.json || true
          cp .arbiter/store/campaign.sqlite arbiter-reports
      # Also after a failure: those are the nights that matter.
      - uses: actions/cache/save@v5
        if: ${{ always() }}
        with:
          path: .arbiter/store
          key: arbiter-store-${{ github.run_id }}-${{ github.run_attempt }}
      # GitHub drops a cache that lies unused for a week; this copy of the findings lasts longer.
      - uses: actions/upload-artifact@v7
        if: ${{ always() }}
        with:
          name: arbiter-campaign
          path: arbiter-reports
