#include "app/widgets/paned-share.h"

#include "app/settings/settings.h"

typedef struct
{
  /* By GtkOrientation. */
  const char *keys[2];
  /* As last seen. The divider moves by itself when one of them changes, and else by the user. */
  int size;
  int least;
  int most;
  int position;
} Share;

static void
on_notify (GtkPaned *paned, GParamSpec *pspec G_GNUC_UNUSED, Share *share)
{
  const GtkOrientation orientation = gtk_orientable_get_orientation (GTK_ORIENTABLE (paned));
  Share now = { { share->keys[0], share->keys[1] },
                gtk_widget_get_size (GTK_WIDGET (paned), orientation),
                0,
                0,
                gtk_paned_get_position (paned) };
  g_object_get (paned, "min-position", &now.least, "max-position", &now.most, NULL);
  if (now.size == 0 || now.most < now.least)
    return;
  if (now.size != share->size || now.least != share->least || now.most != share->most)
    {
      const int wanted =
          (int) (g_settings_get_double (dg_settings_get (), share->keys[orientation]) * now.size);
      now.position = CLAMP (wanted, now.least, now.most);
      *share = now;
      gtk_paned_set_position (paned, now.position);
    }
  else if (now.position != share->position)
    {
      *share = now;
      g_settings_set_double (dg_settings_get (), share->keys[orientation],
                             CLAMP ((double) now.position / now.size, 0, 1));
    }
}

void
dg_paned_keep_share (GtkPaned *paned, const char *width_key, const char *height_key)
{
  Share *share = g_new0 (Share, 1);
  share->keys[GTK_ORIENTATION_HORIZONTAL] = width_key;
  share->keys[GTK_ORIENTATION_VERTICAL] = height_key;
  g_object_set_data_full (G_OBJECT (paned), "share", share, g_free);
  g_signal_connect (paned, "notify::position", G_CALLBACK (on_notify), share);
  g_signal_connect (paned, "notify::max-position", G_CALLBACK (on_notify), share);
}
