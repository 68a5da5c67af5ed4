name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write
  pages: read

env:
  GH_TOKEN: ${{ github.token }}
  GH_REPO: ${{ github.repository }}

defaults:
  run:
    shell: bash

jobs:
  draft:
    runs-on: ubuntu-24.04
    steps:
      - run: gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes

  build:
    needs: draft
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: linux-x86_64, runner: ubuntu-24.04, archive: tar.gz }
          - { name: macos-arm64, runner: macos-15, archive: tar.gz }
          - { name: windows-x86_64, runner: windows-2025, archive: zip }
    runs-on: ${{ matrix.runner }}
    steps:
      # Shipped maps are built into the program, and must be the same bytes everywhere.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - run: rustup update stable --no-self-update && rustup default stable
      # The game's links lead to the repository's page, if it has one.
      - run: |
          if page=$(gh api "repos/$GH_REPO/pages" --jq .html_url); then
            echo "DEAD_RECKONING_PAGE=$page" >>"$GITHUB_ENV"
          fi
      - if: runner.os != 'Linux'
        run: scripts/pack ${{ matrix.name }}
      # An old base gives a program that starts on old systems.
      - if: runner.os == 'Linux'
        run: |
          docker run --rm -v "$PWD:/game" -w /game -v "$(rustc --print sysroot):/rust:ro" \
            -e DEAD_RECKONING_PAGE ubuntu:22.04 sh -c \
            'apt-get update && apt-get install -y ca-certificates && PATH="/rust/bin:$PATH" scripts/pack ${{ matrix.name }}'
      - run: gh release upload "$GITHUB_REF_NAME" --clobber target/release/dead-reckoning-${{ matrix.name }}.${{ matrix.archive }}

  web:
    needs: draft
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable --no-self-update && rustup default stable
      - run: scripts/web zip
      - run: gh release upload "$GITHUB_REF_NAME" --clobber target/dead-reckoning-web.zip

  publish:
    needs: [build, web]
    runs-on: ubuntu-24.04
    steps:
      - run: gh release edit "$GITHUB_REF_NAME" --draft=false
