# The launcher runs this once, to record the classes that a run loads.
actions:
  run: {type: pipeline, with: {file: warm-up.yaml}}
