# Builds a program for each system when a version is tagged, and drafts a release with them.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-22.04, system: linux-x86_64 }
          - { runner: macos-14, system: macos-arm64 }
          # Linked statically, so that no Visual C++ runtime need be installed.
          - { runner: windows-2022, system: windows-x86_64, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.runner }}
    env:
      NAME: modgrove-${{ github.ref_name }}-${{ matrix.system }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v4
      - name: Build
        run: |
          rustup toolchain install 1.95 --profile minimal
          cargo +1.95 build --locked --release --bin modgrove
      - name: Try the program
        run: |
          test "$(target/release/modgrove --version)" = "modgrove ${GITHUB_REF_NAME#v}"
          target/release/modgrove check --strict
          target/release/modgrove test mods
      - name: Pack
        run: |
          mkdir "$NAME" archives
          cp -r README.md docs "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then
            cp target/release/modgrove.exe "$NAME"
            7z a "archives/$NAME.zip" "$NAME"
          else
            cp target/release/modgrove "$NAME"
            tar -czf "archives/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: archives/*

  release:
    needs: build
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum modgrove-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes modgrove-* SHA256SUMS
