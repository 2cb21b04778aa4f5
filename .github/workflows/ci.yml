# Runs the README's test command, and builds the commands and the Python wheel, on each platform.
# The linters, the fuzzers and the other toolchains are in .ci/run.
name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

env:
  # The workspace's `rust-version`.
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --workspace

  build:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    steps:
      # The crates' licences are symbolic links, which Git for Windows would check out as text.
      - run: git config --global core.symlinks true
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: Swatinem/rust-cache@v2
        with:
          workspaces: |
            .
            python
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"

      - name: Build and run the commands
        run: |
          for crate in crates/cli notations/chess; do
            cargo install --locked --path "$crate" --root dist --target-dir target
          done
          dist/bin/kifu stats examples/games.sgf
          dist/bin/kifu-chess list notations/chess/tests/data/sources.pgn
      - name: Expand a wildcard that the shell does not
        if: runner.os == 'Windows'
        shell: cmd
        run: dist\bin\kifu stats examples\g*.sgf && dist\bin\kifu-chess list notations\chess\tests\data\*.pgn
      # An artifact is a zip file that forgets which files may be run.
      - run: tar -czf dist/commands.tar.gz -C dist/bin .
      - uses: actions/upload-artifact@v4
        with:
          name: commands-${{ runner.os }}-${{ runner.arch }}
          path: dist/commands.tar.gz
          if-no-files-found: error

      - name: Build and import the wheel
        run: |
          python -m pip install 'maturin>=1.9.4,<2'
          maturin build --release --locked --manifest-path python/Cargo.toml --out dist/wheels
          python -m pip install dist/wheels/*.whl
          python -c 'import kifu'
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ runner.os }}-${{ runner.arch }}
          path: dist/wheels
          if-no-files-found: error
