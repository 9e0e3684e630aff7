description: Gives every numbered row to both readers, 10 and 10. Try -p ROWS=10000000.
parameters:
  ROWS: 10
transforms:
  Generate rows:
    type: generate
    with: {rows: "${ROWS}"}
  Add sequence:
    type: sequence
    from: Generate rows
    with: {field: id}
    send: copy
  dummy-1: {type: dummy, from: Add sequence}
  dummy-2: {type: dummy, from: Add sequence}
