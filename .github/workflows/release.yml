name: Release binaries

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu on offer, so that the binary asks for an old glibc.
          - { name: linux-x86_64, runner: ubuntu-22.04 }
          - { name: macos-arm64, runner: macos-latest }
          - { name: windows-x86_64, runner: windows-latest, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - name: Build
        run: |
          rustup default stable && rustup update stable
          . scripts/packages.sh
          need_packages $PLAY_PACKAGES
          cargo build --release --locked
      - name: Check that it plays as on Linux, and pack
        run: |
          game=target/release/dead-reckoning${{ matrix.suffix }}
          $game replay tests/fixtures/record-1.json --verify
          mkdir dead-reckoning
          cp -R $game README.md LICENSE resources/fonts/OFL.txt docs dead-reckoning
          tar czf dead-reckoning-${{ matrix.name }}.tar.gz dead-reckoning
      - uses: actions/upload-artifact@v4
        with:
          name: dead-reckoning-${{ matrix.name }}
          path: "*.tar.gz"
