/* Saves a pane's picture or puts it on the clipboard, in the background. */
#pragma once

#include <gtk/gtk.h>

#include "jobs/pictures/picture-job.h"

/* Describes what @owner shows now, but for the image. FALSE if that is nothing. */
typedef gboolean (*DgPictureFunc) (GtkWidget *owner, DgPicture *picture);

/* Asks for a format and a size, then for a file. */
void dg_export_picture (GtkWidget *owner, DgPictureFunc describe);
void dg_copy_picture (GtkWidget *owner, DgPictureFunc describe);
