name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    # The kit is tested on Debian 12. Its sandbox and its Slurm tests need namespaces.
    container:
      image: debian:12
      options: --privileged --init
    steps:
      - run: apt-get update -qq && apt-get install -y -qq git ca-certificates
      - uses: actions/checkout@v4
      - run: .ci/run
