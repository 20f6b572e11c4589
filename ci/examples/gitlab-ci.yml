# Copy into .gitlab-ci.yml. Set ARBITER_URL to the repository that you have Arbiter from, and
# replace `make` and ./my-engine with your own.
rules-of-chess:
  image: debian:12
  before_script:
    - apt-get update && apt-get install -y --no-install-recommends ca-certificates git make
    - git clone --depth 1 "$ARBITER_URL" /tmp/arbiter
    - make -C /tmp/arbiter install FUZZERS=
  script:
    - make
    - mkdir -p arbiter-reports
    - >-
      arbiter check --engine ./my-engine --cases 20000 --seed 1 --require coverage
      --junit arbiter-reports/junit.xml --markdown arbiter-reports/summary.md
      --html arbiter-reports/report.html
  artifacts:
    when: always
    expose_as: Rules of chess
    paths: [arbiter-reports/]
    reports:
      junit: arbiter-reports/junit.xml
