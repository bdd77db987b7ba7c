# For a tag such as v0.2.0, makes a draft release with the page and an archive for each system.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  page:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: scripts/web
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: dist/sandtable.html

  desktop:
    needs: page
    strategy:
      fail-fast: false
      matrix:
        # A Linux program runs on systems that are as new as the one that built it.
        system: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: page
          path: dist
      - run: rustup update stable
      - run: scripts/package
        env:
          PAGE: dist/sandtable.html
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/sandtable-*

  release:
    if: github.ref_type == 'tag'
    needs: desktop
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
