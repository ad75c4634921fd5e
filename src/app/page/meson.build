# The page puts together the panes of comparison/, canvas/ and source/, which share its document.
app_sources += files(
  'cause-pane.c',
  'comparison-page.c',
  'measure-actions.c',
  'pairing-actions.c',
  'view-area.c',
)
