name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.14"]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      # The last is the default. One stage needs 3.12 or later besides.
      - uses: actions/setup-python@v6
        with:
          python-version: |
            3.14
            ${{ matrix.python }}
      # The runner comes with Chrome, Firefox and geckodriver. The script installs WebKit.
      - run: COURSE_CHROMIUM="$(command -v google-chrome)" bash .ci/run

  # What a student runs, on the systems that students have.
  student:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest, ubuntu-latest]
        python: ["3.11", "3.15"]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python run.py test -q
