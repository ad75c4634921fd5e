/* perf.data is read through perf script, because perf owns unwinding and symbols. */
#pragma once

/* "perf record --threads" and "--kcore" write a folder. Returns the file that holds its header, or
 * NULL if @path is no such folder. */
char *dg_perf_folder_find_data (const char *path);
