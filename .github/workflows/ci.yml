name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The older Ubuntu, so that its binary runs with an older glibc.
          - { os: ubuntu-22.04, name: linux-x86_64, binary: manopla, test: .ci/run }
          - { os: windows-latest, name: windows-x86_64, binary: manopla.exe, test: cargo test --locked }
          - { os: macos-latest, name: macos-arm64, binary: manopla, test: cargo test --locked }
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      ARCHIVE: manopla-${{ github.ref_name }}-${{ matrix.name }}
      BINARY: ${{ matrix.binary }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile default --no-self-update && rustup default stable
      - run: ${{ matrix.test }}
      - name: Build and pack
        if: github.ref_type == 'tag'
        run: |
          cargo build --release --locked
          mkdir "$ARCHIVE" dist
          cp -R "target/release/$BINARY" README.md LICENSE docs "$ARCHIVE"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/$ARCHIVE.zip" "$ARCHIVE"
          else
            tar -czf "dist/$ARCHIVE.tar.gz" "$ARCHIVE"
          fi
      - uses: actions/upload-artifact@v4
        if: github.ref_type == 'tag'
        with:
          name: ${{ matrix.name }}
          path: dist/*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Attach the binaries
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" >/dev/null ||
            gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" dist/* --clobber
