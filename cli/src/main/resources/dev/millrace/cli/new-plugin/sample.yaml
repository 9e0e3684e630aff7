transforms:
  people:
    type: generate
    with: {rows: 3, fields: {name: Ada}}
  work:
    type: "@TYPE@"
    from: people
    copies: 2
    with: {field: name, into: loud}
  print:
    type: csv-output
    from: work
    with: {file: "-"}
