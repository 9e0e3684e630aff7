description: >
  Sorts a CSV file in four copies and merges them. The sample lists the chemical elements. For a
  file of your own, give -p IN=FILE -p BY=FIELD, and -p OUT=FILE to write a file.
parameters:
  IN: data/elements.csv
  BY: name
  OUT: "-"
transforms:
  Read:
    type: csv-input
    copies: 2
    with: {file: "${IN}"}
  Sort:
    type: sort
    from: Read
    copies: 4
    with: {by: ["${BY}"]}
  Merge:
    type: sorted-merge
    from: Sort
  Write:
    type: csv-output
    from: Merge
    copies: 2
    with: {file: "${OUT}"}
