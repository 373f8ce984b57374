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
        # Without CI set, the suites that need Linux say that they did not run, and the others count.
        run: npm run lint && npm run typecheck && env -u CI npm test
      - if: runner.os == 'Windows'
        # The other suites drive a Unix shell, or check modes and links.
        run: |
          npm run lint
          npm run typecheck
          env -u CI npm run test:unit -- packages/capture packages/memory-server src/renderer src/notes src/records src/search
          npm run test:e2e -- app/accessible app/composer app/projects app/safe settings/connect
