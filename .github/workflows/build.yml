name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    # On Debian, xtask unpacks Godot and its export template by itself.
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: stable
          cache: false
      - run: |
          apt-get update
          apt-get install --yes python3-venv
          rustup component add clippy rustfmt
          GOBIN=/usr/local/bin go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
          git config --global --add safe.directory '*'
      - run: bash .ci/run

  library:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest runners, because a library needs the glibc that it was linked against.
          - { target: linux.x86_64, runner: ubuntu-22.04 }
          - { target: linux.arm64, runner: ubuntu-22.04-arm }
          - { target: windows, runner: windows-latest }
          - { target: macos, runner: macos-latest }
          - { target: ios, runner: macos-latest }
          # This runner has an NDK, and sets ANDROID_NDK_HOME.
          - { target: android, runner: ubuntu-24.04 }
          - { target: web, runner: ubuntu-24.04 }
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup default 1.95.0
      - if: matrix.target == 'web'
        uses: mymindstorm/setup-emsdk@v14
        with:
          version: 4.0.9
      - run: cargo xtask build --release --target ${{ matrix.target }}
      - uses: actions/upload-artifact@v4
        with:
          name: library-${{ matrix.target }}
          path: addons/steady_input/bin
          if-no-files-found: error

  zip:
    needs: library
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: library-*
          merge-multiple: true
          path: addons/steady_input/bin
      - run: rustup default 1.95.0
      - run: cargo xtask dist --prebuilt
      - uses: actions/upload-artifact@v4
        with:
          name: zip
          path: dist

  release:
    if: github.ref_type == 'tag'
    needs: [test, zip]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: zip
      # The file's name fails the step when the tag is not the version in Cargo.toml.
      - run: gh release create "$GITHUB_REF_NAME" "steady_input-${GITHUB_REF_NAME#v}.zip" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
