name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - run: npm ci && npx install-electron --no
      - if: runner.os == 'Linux'
        # Ubuntu's AppArmor denies Chromium's sandbox its user namespace.
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0 && .ci/run
      - if: runner.os == 'macOS'
        run: brew install tmux
      - if: runner.os != 'Linux'
        # Without CI set, the suites that need X11 say that they did not run, and the others count.
        run: npm run lint && npm run typecheck && env -u CI npm test
