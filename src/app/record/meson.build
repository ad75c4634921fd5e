app_sources += files('record-dialog.c', 'record-form.c', 'run-view.c')
app_sources += gnome.compile_resources('record-resources',
  ui_dir / 'record/record.gresource.xml',
  source_dir: ui_dir / 'record',
  c_name: 'dg_record',
)
