parameters:
  DAY:
transforms:
  rows: {type: generate, with: {rows: 1}}
