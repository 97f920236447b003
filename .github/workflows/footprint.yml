name: Footprint
on: pull_request
permissions:
  contents: read
  pull-requests: write
jobs:
  footprint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: ./
