parameters:
  DAY:
actions:
  load: {type: set, with: {parameters: {ROWS: 120}}}
  report: {type: abort, with: {message: "No report of ${ROWS} rows"}}
