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
    # On Debian, xtask unpacks Godot and builds its export templates by itself.
    container:
      image: rust:1.95-bookworm
      # Chromium needs the shared memory, and Wine leaves processes to reap.
      options: --init --shm-size=1g
    timeout-minutes: 90
    env:
      XDG_CACHE_HOME: /var/cache/steady_input
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
      # The editor is kept with the templates, which must be of its version.
      - uses: actions/cache@v5
        with:
          path: /var/cache/steady_input/godot-*
          key: godot-${{ hashFiles('rust/xtask/tools/build-godot-template', 'rust/xtask/src/debian.rs') }}
      - run: |
          apt-get update
          rustup component add clippy rustfmt
          git config --global --add safe.directory '*'
      - run: bash .ci/run

  library:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A library needs the glibc that it was linked against, and these have 2.28.
          - { target: linux.x86_64, runner: ubuntu-24.04, image: quay.io/pypa/manylinux_2_28_x86_64 }
          - { target: linux.arm64, runner: ubuntu-24.04-arm, image: quay.io/pypa/manylinux_2_28_aarch64 }
          - { target: windows.x86_64, runner: windows-latest }
          - { target: windows.arm64, runner: windows-11-arm }
          - { target: macos, runner: macos-latest }
          - { target: ios, runner: macos-latest }
          # This runner has an NDK, and sets ANDROID_NDK_HOME.
          - { target: android, runner: ubuntu-24.04 }
          - { target: web, runner: ubuntu-24.04 }
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.image }}
    steps:
      - uses: actions/checkout@v7
      # It also installs rustup, which the containers lack.
      - uses: dtolnay/rust-toolchain@1.95.0
      # xtask gets Emscripten with it.
      - if: matrix.target == 'web'
        uses: mamba-org/setup-micromamba@v3
      - run: cargo xtask build --release --target ${{ matrix.target }}
      - uses: actions/upload-artifact@v7
        with:
          name: library-${{ matrix.target }}
          path: addons/steady_input/bin
          if-no-files-found: error

  # Loads each desktop library as it will ship, in the oldest and the newest official Godot.
  node-tests:
    needs: library
    strategy:
      fail-fast: false
      matrix:
        godot: [4.5-stable, newest]
        target: [linux.x86_64, linux.arm64, windows.x86_64, windows.arm64, macos.x86_64, macos.arm64]
        include:
          - { target: linux.x86_64, runner: ubuntu-24.04, download: linux.x86_64 }
          - { target: linux.arm64, runner: ubuntu-24.04-arm, download: linux.arm64 }
          - { target: windows.x86_64, runner: windows-latest, download: win64.exe }
          - { target: windows.arm64, runner: windows-11-arm, download: windows_arm64.exe }
          - { target: macos.x86_64, runner: macos-15-intel, download: macos.universal }
          - { target: macos.arm64, runner: macos-latest, download: macos.universal }
    name: ${{ matrix.target }} in Godot ${{ matrix.godot }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          pattern: library-*
          merge-multiple: true
          path: addons/steady_input/bin
      - uses: dtolnay/rust-toolchain@1.95.0
      - name: Install Godot
        shell: bash
        run: |
          if [[ $TAG == newest ]]; then
            # By number, because the latest release by date can be a patch of an older version.
            TAG=$(gh release list --exclude-pre-releases --json tagName --jq \
              'map(.tagName) | max_by(split("-")[0] | split(".") | map(tonumber))')
          fi
          gh release download "$TAG" --pattern "Godot_v${TAG}_$DOWNLOAD.zip" --output godot.zip
          unzip -q godot.zip -d godot
          case $DOWNLOAD in
            macos.*) program=Godot.app/Contents/MacOS/Godot ;;
            *.exe) program=Godot_v${TAG}_${DOWNLOAD%.exe}_console.exe ;;
            *) program=Godot_v${TAG}_$DOWNLOAD ;;
          esac
          echo "GODOT4_BIN=./godot/$program" >>"$GITHUB_ENV"
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: godotengine/godot
          TAG: ${{ matrix.godot }}
          DOWNLOAD: ${{ matrix.download }}
      - run: cargo xtask test --suite prebuilt

  zip:
    needs: library
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          pattern: library-*
          merge-multiple: true
          path: addons/steady_input/bin
      - uses: dtolnay/rust-toolchain@1.95.0
      - run: cargo xtask dist --prebuilt
      - uses: actions/upload-artifact@v7
        with:
          name: zip
          path: dist

  release:
    if: github.ref_type == 'tag'
    needs: [test, node-tests, zip]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: zip
      # The file's name fails the step when the tag is not the version in Cargo.toml.
      - run: gh release create "$GITHUB_REF_NAME" "steady_input-${GITHUB_REF_NAME#v}.zip" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  demos:
    if: github.ref_type == 'tag'
    needs: release
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.page.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: dtolnay/rust-toolchain@1.95.0
      - uses: mamba-org/setup-micromamba@v3
      # Visitors get Godot's own template: the one that the tests build is not optimized.
      - name: Install Godot and its web template
        working-directory: ${{ runner.temp }}
        run: |
          gh release download "$VERSION-stable" --repo godotengine/godot \
            --pattern '*-stable_linux.x86_64.zip' --pattern '*-stable_export_templates.tpz'
          unzip -q ./*.zip
          echo "GODOT4_BIN=$PWD/Godot_v$VERSION-stable_linux.x86_64" >>"$GITHUB_ENV"
          templates=~/.local/share/godot/export_templates/$VERSION.stable
          mkdir -p "$templates"
          unzip -qj ./*.tpz 'templates/web_dlink_nothreads_*' -d "$templates"
        env:
          GH_TOKEN: ${{ github.token }}
          VERSION: 4.6.3
      - run: cargo xtask demo --web --out target/demos
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/demos
      - id: page
        uses: actions/deploy-pages@v5
