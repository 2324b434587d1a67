name: CI

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: requirements*.txt
      - run: bash .ci/run
      - uses: actions/upload-pages-artifact@v3
        with:
          path: docs/_build/html

  # To publish the book, set the Pages source to "GitHub Actions" in the repository's settings,
  # and add a repository variable PUBLISH_BOOK with the value true.
  publish:
    if: vars.PUBLISH_BOOK == 'true' && github.ref == 'refs/heads/main'
    needs: check
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
