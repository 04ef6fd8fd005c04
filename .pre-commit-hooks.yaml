- id: openrts-check
  name: openrts check
  description: Find the mistakes in Tiberian Sun maps.
  entry: openrts check
  language: python
  files: (?i)\.(map|mpr)$
  require_serial: true # it uses all cores by itself
