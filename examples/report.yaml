description: >
  A small report on the chemical elements that have a standard atomic weight. For each period, it
  gives how many there are, the greatest weight, and roughly the most neutrons.
transforms:
  Read:
    type: csv-input
    with:
      file: data/elements.csv
      fields: {number: integer, period: integer, weight: decimal}
  Keep those with a weight:
    type: filter
    from: Read
    with: {where: weight is not null}
  Estimate neutrons:
    type: calculate
    from: Keep those with a weight
    with:
      fields: {neutrons: round(weight) - number}
  Sum up each period:
    type: group
    from: Estimate neutrons
    with:
      by: [period]
      aggregates: {elements: count(*), heaviest: max(weight), neutrons: max(neutrons)}
  Heaviest first:
    type: sort
    from: Sum up each period
    with:
      by: [{field: heaviest, descending: true}]
  Name the columns:
    type: select
    from: Heaviest first
    with:
      fields:
        - period
        - elements
        - {field: heaviest, as: greatest weight}
        - {field: neutrons, as: most neutrons, type: integer}
  Write:
    type: csv-output
    from: Name the columns
    with: {file: "-"}
