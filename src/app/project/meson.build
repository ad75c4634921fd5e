app_sources += files(
  'project-form.c',
  'project-history.c',
  'project-page.c',
  'project-task.c',
  'project-work.c',
  'revision-picker.c',
)
app_sources += gnome.compile_resources('project-resources',
  ui_dir / 'project/project.gresource.xml',
  source_dir: ui_dir / 'project',
  c_name: 'dg_project_ui',
)
