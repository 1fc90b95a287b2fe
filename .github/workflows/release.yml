name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    uses: ./.github/workflows/ci.yml

  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Install Rust
        run: |
          rustup toolchain install stable --profile minimal --target "$TARGET" --no-self-update
          rustup default stable
      # The allocator is written in C.
      - name: Install a C compiler for musl
        if: endsWith(matrix.target, '-musl')
        run: |
          sudo apt-get update
          sudo apt-get install -y musl-tools
          echo "CC_${TARGET//-/_}=musl-gcc" >> "$GITHUB_ENV"
      - name: Build
        run: cargo build --release --locked --target "$TARGET"
      - name: Try the binary in an empty folder
        run: |
          fanout=$PWD/target/$TARGET/release/fanout
          cd "$RUNNER_TEMP"
          if [ "$("$fanout" --version)" != "fanout ${GITHUB_REF_NAME#v}" ]; then
            echo "::error::the tag $GITHUB_REF_NAME is not the version in Cargo.toml"
            exit 1
          fi
          "$fanout" init trial
          cd trial
          "$fanout" lint --strict
          "$fanout" test
          "$fanout" diff --base-operator-version 0.0.7
      - name: Pack
        run: |
          mkdir dist package
          cp -R README.md LICENSE completions schemas package/
          cd package
          if [ "$RUNNER_OS" = Windows ]; then
            cp "../target/$TARGET/release/fanout.exe" .
            7z a "../dist/fanout-$TARGET.zip" -- *
          else
            cp "../target/$TARGET/release/fanout" .
            tar -czf "../dist/fanout-$TARGET.tar.gz" -- *
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: fanout-${{ matrix.target }}
          path: dist/
          if-no-files-found: error

  vscode:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      # VS Code takes only three numbers as a version.
      - name: Package the extension
        working-directory: editors/vscode
        run: |
          version=${GITHUB_REF_NAME#v}
          npm ci
          npm version --no-git-tag-version "${version%%[-+]*}"
          npm run package -- --out fanout-vscode.vsix
      - uses: actions/upload-artifact@v7
        with:
          name: fanout-vscode
          path: editors/vscode/fanout-vscode.vsix
          if-no-files-found: error

  publish:
    needs: [check, build, vscode]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: fanout-*
          merge-multiple: true
      - name: Publish the archives and their checksums
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum fanout-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes fanout-* SHA256SUMS
