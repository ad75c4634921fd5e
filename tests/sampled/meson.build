c_tests += files('test-noise-runs.c', 'test-noise-sampling.c', 'test-sampled-readers.c')
python_tests += files('test_frames.py', 'test_perf.py', 'test_sampled_reports.py')
