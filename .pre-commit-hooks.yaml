- id: openrts-check
  name: openrts check
  description: Find the mistakes in maps for Tiberian Sun, Red Alert 2 and Yuri's Revenge.
  entry: openrts check
  language: python
  files: (?i)\.(map|mpr|yrm)$
  require_serial: true # it uses all cores by itself
