fuzz_targets = static_library('dg-fuzz-targets', files('exercise.c', 'targets.c'),
  dependencies: support_dep,
)
test('test-fuzz-inputs',
  executable('test-fuzz-inputs', 'test-fuzz-inputs.c',
    link_with: fuzz_targets, dependencies: support_dep),
  env: test_env, protocol: 'tap', suite: 'core', timeout: 600,
)

# Without libFuzzer there is no main(), but the code is still compiled and checked.
fuzzer_entry = static_library('dg-fuzzer-entry', 'fuzzer.c', dependencies: support_dep)
if get_option('fuzz')
  executable('fuzzer',
    link_whole: fuzzer_entry, link_with: fuzz_targets, link_args: '-fsanitize=fuzzer',
    dependencies: support_dep,
  )
endif
