parameters:
  DAY: 2024-03-10
transforms:
  read: {type: csv-input, with: {file: orders.csv}}
  write: {type: csv-output, from: read, with: {file: "out/${DAY}.csv"}}
