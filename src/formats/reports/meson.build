formats_sources += files('json-writer.c')
