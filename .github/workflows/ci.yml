# Tests Slidebox on Linux, macOS and Windows, and builds an archive for each. A tag such as v0.2.0
# also drafts a release with those archives.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    name: Lint and test on Linux
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run

  test:
    name: Test on ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-latest, windows-latest]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: cargo test --locked --no-fail-fast

  archive:
    name: Build for ${{ matrix.target }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # The older system gives a binary that runs with an older glibc.
          - runner: ubuntu-22.04
            target: x86_64-unknown-linux-gnu
          - runner: macos-latest
            target: aarch64-apple-darwin
          - runner: windows-latest
            target: x86_64-pc-windows-msvc
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    env:
      TARGET: ${{ matrix.target }}
      FOLDER: slidebox-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - run: cargo install --locked --no-track --path . --target "$TARGET" --root installed
      - name: Gather the files
        run: |
          mkdir "$FOLDER"
          cp -r installed/bin/* README.md LICENSE docs "$FOLDER"
          "$FOLDER/slidebox" licences >"$FOLDER/THIRD-PARTY-LICENCES.txt"
      - name: Add the desktop entry
        if: runner.os == 'Linux'
        run: |
          mkdir "$FOLDER/assets"
          cp assets/slidebox.desktop assets/icon.svg "$FOLDER/assets"
      - if: runner.os != 'Windows'
        run: tar -czf "$FOLDER.tar.gz" "$FOLDER"
      - if: runner.os == 'Windows'
        run: 7z a "$FOLDER.zip" "$FOLDER"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.FOLDER }}
          path: ${{ env.FOLDER }}.*
          if-no-files-found: error

  release:
    name: Draft a release
    if: github.ref_type == 'tag'
    needs: [linux, test, archive]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --title "Slidebox $GITHUB_REF_NAME" slidebox-*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
