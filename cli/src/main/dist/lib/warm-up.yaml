# What warm-up-workflow.yaml runs.
parameters:
  ROWS: 10
transforms:
  rows: {type: generate, with: {rows: "${ROWS}", fields: {name: a}}}
  ids: {type: sequence, from: rows, with: {field: id}}
  wait: {type: delay, from: ids, with: {per-row: 0ms}}
  end: {type: dummy, from: wait}
  sort: {type: sort, from: ids, copies: 2, with: {by: [name, id]}}
  write: {type: csv-output, from: sort, copies: 2, with: {file: "-"}}
  read: {type: csv-input, with: {file: "-", fields: {id: integer}}}
