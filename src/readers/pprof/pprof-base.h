#pragma once

/* In a diff, the samples of Before are negative and have a label with this key. */
#define DG_PPROF_BASE_LABEL "pprof::base"
