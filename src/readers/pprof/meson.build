pprof_messages = custom_target('pprof-messages',
  input: 'pprof.proto',
  output: ['pprof.pb-c.c', 'pprof.pb-c.h'],
  command: [find_program('protoc-c', 'protoc'), '--proto_path=@CURRENT_SOURCE_DIR@', '--c_out=@OUTDIR@', '@INPUT@'],
)
protobuf_dep = dependency('libprotobuf-c', include_type: 'system')
pprof_messages_dep = declare_dependency(
  sources: pprof_messages[1],
  dependencies: protobuf_dep,
  link_with: static_library('dg-pprof-messages', pprof_messages,
    dependencies: protobuf_dep, c_args: '-w'),
)
