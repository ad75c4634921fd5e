analysis_sources += files(
  'annotated-file.c',
  'annotation.c',
  'code.c',
  'cost-alignment.c',
  'cost-records.c',
  'excerpt.c',
  'file-pairing.c',
  'listing-text.c',
  'listing.c',
  'sequence-match.c',
  'text-alignment.c',
  'versions.c',
)
