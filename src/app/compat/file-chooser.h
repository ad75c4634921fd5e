/* Asks the user for files or a folder. GtkFileDialog retires this, from GTK 4.10 on. */
#pragma once

#include <gtk/gtk.h>

typedef enum
{
  DG_CHOOSE_FILES,
  DG_CHOOSE_FOLDER,
  /* The dialog itself asks before it gives the name of a file that exists. */
  DG_CHOOSE_SAVE,
} DgChooserMode;

/* Borrows its strings, of which all but the title may be NULL. */
typedef struct
{
  DgChooserMode mode;
  const char *title;
  /* The folder to start in. */
  const char *folder;
  /* What to suggest for DG_CHOOSE_SAVE. */
  const char *name;
  /* Offers a filter of this name for a glob such as "*.png", next to "All Files". */
  const char *filter_name;
  const char *filter_pattern;
} DgChooser;

/* @paths is NULL-terminated, never empty, and borrowed. */
typedef void (*DgChosenFunc) (GtkWidget *owner, const char *const *paths, gpointer data);

/* The paths of some GFile, or NULL for none. If one has no path, as on a server that is not
 * mounted, it says so over @owner and gives NULL too. */
GStrv dg_files_get_paths (GtkWidget *owner, const GSList *files);

/* Opens over @owner's window. @func runs only if the user accepts while @owner is still in a
 * window; @free_data, which may be NULL, runs in any case. */
void dg_choose (GtkWidget *owner, const DgChooser *chooser, DgChosenFunc func, gpointer data,
                GDestroyNotify free_data);
