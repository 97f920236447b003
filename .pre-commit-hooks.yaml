- id: footprint
  name: footprint check
  description: Refuses staged growth of the prompts, tools and instructions of every turn.
  entry: footprint check --staged --recursive
  language: node
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
  pass_filenames: false
  always_run: true # A deletion changes the floor too.
