# Publishes the course's website. First choose Settings → Pages → Source: GitHub Actions.
name: Website

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install -r requirements-dev.txt
      - run: npm ci
        working-directory: .ci/js
      - run: regression-course site site
      - name: Run every lesson and sheet in a browser, on Pyodide's full distribution
        run: COURSE_CHROMIUM="$(command -v google-chrome)" pytest -q tests/browser/test_site*.py
        env:
          COURSE_SITE: site
          COURSE_ONLINE: "1"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
