# The page puts together the panes of comparison/, canvas/ and source/, which share its document.
app_sources += files(
  'comparison-page.c',
  'measure-actions.c',
  'page-actions.c',
  'pairing-actions.c',
)
