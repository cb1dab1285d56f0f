name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, targets: lint test }
          - { os: ubuntu-24.04-arm, targets: test }
          - { os: macos-latest, targets: test }
          # It takes its cross compilers and its LLVM for other processors from Debian.
          - { os: ubuntu-latest, container: "rust:bookworm", targets: test-all }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: git config --global --add safe.directory "$PWD"
      - run: make ${{ matrix.targets }}
