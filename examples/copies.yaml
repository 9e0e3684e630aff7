description: >
  A slow transform in four copies. The rows keep their order, and take a quarter of the time
  that they take with -p COPIES=1.
parameters:
  COPIES: 4
transforms:
  Generate rows:
    type: generate
    with: {rows: 40}
  Add sequence:
    type: sequence
    from: Generate rows
    with: {field: id}
  Slow step:
    type: delay
    from: Add sequence
    copies: ${COPIES}
    with: {per-row: 100ms}
  Print:
    type: csv-output
    from: Slow step
    with: {file: "-"}
