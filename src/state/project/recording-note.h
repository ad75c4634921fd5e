/* The file beside a project's profiles that says what they are of. Through it a profile finds its
 * sources and binaries, however it is opened. These functions block. */
#pragma once

#include "model/commit.h"
#include "state/project/project.h"
#include "state/source-locations.h"

/* In the folder above the note's: the binaries that ran, by their paths in the scratch clone. */
#define DG_KEPT_BINARIES "binaries"

/* @built is what was built for @commit. */
gboolean dg_recording_note_write (const char *folder, const DgProject *project,
                                  const DgBenchmark *benchmark, const DgCommit *commit,
                                  const DgCommit *built, GError **error);
gboolean dg_recording_note_exists (const char *folder);

/* These take the folder of any profile. This one sets the scratch clone and a commit of it. */
gboolean dg_recording_note_find_sources (const char *folder, DgSourceLocation *location);
/* It has no tree and no parents. NULL without a note. */
DgCommit *dg_recording_note_find_commit (const char *folder);
