pipeline: report.yaml
tests:
  elements without a weight are left out:
    given:
      Read:
        - {number: 1, period: 1, weight: 1.008}
        - {number: 2, period: 1, weight: 4.0026}
        - {number: 43, period: 5}
    expect:
      Keep those with a weight.rejected:
        - {number: 43}
      Write:
        - {period: 1, elements: 2, greatest weight: 4.0026, most neutrons: 2}
