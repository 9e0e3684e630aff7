description: Deals numbered rows to two readers in turns, 5 and 5. Try -p ROWS=10000000.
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
    send: distribute
  dummy-1: {type: dummy, from: Add sequence}
  dummy-2: {type: dummy, from: Add sequence}
