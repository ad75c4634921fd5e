gnome = import('gnome')

# What the window needs beside it to run from the build folder.
built_data = [gnome.compile_schemas(depend_files: app_id + '.gschema.xml')]
install_data(app_id + '.gschema.xml', install_dir: schemadir)
