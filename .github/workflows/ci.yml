name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        include:
          - {which: oldest, image: "python:3.11-bookworm"}
          - {which: newest, image: "python:3.15"}
    container: ${{ matrix.image }}  # Debian, so that Chromium is an ordinary package
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: bash .ci/run ${{ matrix.which }}
