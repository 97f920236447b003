name: Footprint Lens
description: Refuses a pull request that makes the prompts, tools or instructions of every turn grow.
branding:
  icon: activity
  color: blue
inputs:
  directory:
    description: The project's folder. Projects nested in it are checked too.
    default: .
  max-growth:
    description: The growth to allow, as tokens (100) or a percentage (5%), in place of maxGrowth.
  base:
    description: A branch or commit to compare with, in place of the pull request's base.
  comment:
    description: Whether to keep a comment on the pull request up to date.
    default: 'true'
  token:
    description: Fetches the base, and writes the comment.
    default: ${{ github.token }}
runs:
  using: node24
  main: scripts/action.mjs
