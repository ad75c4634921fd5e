#include "app/comparison/document-private.h"
#include "app/comparison/request-title.h"
#include "app/settings/settings.h"
#include "jobs/job.h"

G_DEFINE_FINAL_TYPE (DgDocument, dg_document, G_TYPE_OBJECT)

enum
{
  PROP_DIFF = 1,
  PROP_LOADING,
  PROP_TITLE,
  PROP_SELECTION,
  PROP_SEARCH,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

static void
notify (DgDocument *self, guint property)
{
  g_object_notify_by_pspec (G_OBJECT (self), properties[property]);
}

static void
drop_search (DgDocument *self)
{
  dg_job_cancel (&self->searching);
  dg_job_release (g_steal_pointer (&self->search_result), (GDestroyNotify) dg_edit_search_free);
}

static void
set_current (DgDocument *self, DgDiffState *state)
{
  drop_search (self);
  g_clear_pointer (&self->current, dg_diff_state_release);
  self->current = state;
  dg_document_match_finding (self, 0);
  g_free (self->title);
  self->title = dg_request_dup_title (state->request);
  notify (self, PROP_TITLE);
}

static const DgDiffState *
get_newest (DgDocument *self)
{
  return self->pending != NULL ? self->pending : self->current;
}

static void
drop_pending (DgDocument *self)
{
  dg_job_cancel (&self->cancellable);
  g_clear_pointer (&self->progress, dg_progress_unref);
  g_clear_pointer (&self->pending, dg_diff_state_release);
}

static void start (DgDocument *self, DgDiffState *state);

static void
on_done (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  DgDiffState *state = dg_diff_state_finish (result, &error);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  /* A handler may close the tab. */
  g_autoptr (DgDocument) self = g_object_ref (user_data);
  g_clear_object (&self->cancellable);
  drop_pending (self);
  if (state == NULL)
    {
      notify (self, PROP_LOADING);
      g_signal_emit_by_name (self, "failed", error);
    }
  else if (state->diff == NULL && state->deltas != NULL)
    start (self, state);
  else if (state->diff == NULL)
    {
      self->pending = state;
      notify (self, PROP_LOADING);
    }
  else
    {
      dg_document_follow_selection (self, state);
      dg_document_follow_sources (self, state->comparison);
      set_current (self, state);
      dg_document_search_sources (self);
      notify (self, PROP_DIFF);
      notify (self, PROP_SELECTION);
      notify (self, PROP_LOADING);
    }
}

static void
start (DgDocument *self, DgDiffState *state)
{
  drop_pending (self);
  self->pending = state;
  self->cancellable = g_cancellable_new ();
  self->progress = dg_progress_new ();
  dg_diff_state_start (state, self->current->comparison,
                       (DgIdList){ self->visits.rows, self->visits.n_rows }, self->progress,
                       self->cancellable, on_done, self);
  if (self->current->diff == NULL)
    set_current (self, dg_diff_state_new (state->request, NULL));
  notify (self, PROP_LOADING);
}

void
dg_document_submit (DgDocument *self, const DgRequest *request)
{
  /* Inlined functions come from the binaries and sources, wherever the user has said they are. */
  g_autoptr (DgRequest) directed = dg_request_copy (request);
  for (DgSide side = 0; side < DG_N_SIDES && request->match.inlined; side++)
    {
      const DgSourceLocation *location = &self->sources.sides[side];
      if (!self->sources_chosen && dg_source_location_is_empty (location) &&
          self->search_result != NULL)
        location = &self->search_result->locations.sides[side];
      if (self->sources_chosen || !dg_source_location_is_empty (location))
        dg_source_location_set (&directed->inputs[side].source, location->folder,
                                location->revision);
    }
  start (self, dg_diff_state_new (directed, get_newest (self)));
}

void
dg_document_reload (DgDocument *self)
{
  start (self, dg_diff_state_new_reloaded (get_newest (self)));
}

void
dg_document_reload_against (DgDocument *self, DgSide side)
{
  const gboolean has_side = !dg_input_is_empty (&self->current->request->inputs[side]);
  start (self, dg_diff_state_new_against (self->current, has_side ? side : dg_side_other (side)));
}

void
dg_document_swap (DgDocument *self)
{
  start (self, dg_diff_state_new_swapped (get_newest (self)));
}

void
dg_document_cancel (DgDocument *self)
{
  if (self->pending == NULL)
    return;
  g_autoptr (DgDocument) held = g_object_ref (self);
  drop_pending (held);
  notify (held, PROP_LOADING);
  g_signal_emit_by_name (held, "cancelled");
}

const DgRequest *
dg_document_get_request (DgDocument *self)
{
  return self->current->request;
}

DgRequest *
dg_document_edit_request (DgDocument *self)
{
  return dg_request_copy (get_newest (self)->request);
}

const DgComparison *
dg_document_get_unmeasured (DgDocument *self)
{
  return self->pending != NULL && !dg_document_get_loading (self) ? self->pending->comparison
                                                                  : NULL;
}

const DgDiff *
dg_document_get_diff (DgDocument *self)
{
  return self->search_result != NULL ? self->search_result->diff : self->current->diff;
}

const DgDeltas *
dg_document_get_newest_deltas (DgDocument *self)
{
  if (self->pending != NULL && self->pending->deltas != NULL)
    return self->pending->deltas;
  return self->current->diff != NULL ? self->current->diff->deltas : NULL;
}

gboolean
dg_document_get_loading (DgDocument *self)
{
  return self->cancellable != NULL;
}

const DgProgress *
dg_document_get_progress (DgDocument *self)
{
  return self->progress;
}

const char *
dg_document_get_title (DgDocument *self)
{
  return self->title;
}

const char *
dg_document_get_search (DgDocument *self)
{
  return self->search != NULL ? self->search : "";
}

void
dg_document_set_search (DgDocument *self, const char *search)
{
  if (g_str_equal (dg_document_get_search (self), search != NULL ? search : ""))
    return;
  g_free (self->search);
  self->search = g_strdup (search);
  notify (self, PROP_SEARCH);
}

DgTextStyle
dg_document_get_text_style (DgDocument *self G_GNUC_UNUSED)
{
  return g_settings_get_boolean (dg_settings_get (), "exact-numbers") ? DG_TEXT_EXACT
                                                                      : DG_TEXT_COMPACT;
}

void
dg_document_follow_numbers (DgDocument *self, GCallback callback, gpointer object)
{
  dg_document_watch (self, "notify::diff", callback, object);
  g_signal_connect_object (dg_settings_get (), "changed::exact-numbers", callback, object,
                           G_CONNECT_SWAPPED);
}

DgDocument *
dg_document_hold_for (DgDocument *self, gpointer object)
{
  g_object_set_data_full (object, "dg-document", g_object_ref (self), g_object_unref);
  return self;
}

void
dg_document_say (DgDocument *self, const char *message)
{
  g_signal_emit_by_name (self, "message", message);
}

DgDocument *
dg_document_new (void)
{
  return g_object_new (DG_TYPE_DOCUMENT, NULL);
}

DgDocument *
dg_document_duplicate (DgDocument *self)
{
  DgDocument *copy = dg_document_new ();
  copy->search = g_strdup (self->search);
  copy->sources_chosen = self->sources_chosen;
  dg_source_locations_copy (&copy->sources, &self->sources);
  if (self->current->diff == NULL)
    {
      start (copy, dg_diff_state_new (get_newest (self)->request, get_newest (self)));
      return copy;
    }
  set_current (copy, dg_diff_state_new (self->current->request, self->current));
  copy->current->diff = dg_diff_ref (self->current->diff);
  copy->selection = self->selection;
  copy->visits = self->visits;
  dg_document_match_finding (copy, 0);
  dg_document_search_sources (copy);
  return copy;
}

static void
dg_document_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  DgDocument *self = DG_DOCUMENT (object);
  switch (id)
    {
    case PROP_DIFF:
      g_value_set_pointer (value, self->current->diff);
      break;
    case PROP_LOADING:
      g_value_set_boolean (value, dg_document_get_loading (self));
      break;
    case PROP_TITLE:
      g_value_set_string (value, self->title);
      break;
    case PROP_SELECTION:
      g_value_set_uint (value, self->selection);
      break;
    case PROP_SEARCH:
      g_value_set_string (value, dg_document_get_search (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
dg_document_set_property (GObject *object, guint id G_GNUC_UNUSED, const GValue *value,
                          GParamSpec *pspec G_GNUC_UNUSED)
{
  dg_document_set_search (DG_DOCUMENT (object), g_value_get_string (value));
}

static void
dg_document_finalize (GObject *object)
{
  DgDocument *self = DG_DOCUMENT (object);
  drop_pending (self);
  drop_search (self);
  dg_diff_state_release (self->current);
  g_free (self->title);
  g_free (self->wanted);
  dg_source_locations_clear (&self->sources);
  g_free (self->search);
  G_OBJECT_CLASS (dg_document_parent_class)->finalize (object);
}

static void
new_signal (const char *name, GType parameter)
{
  g_signal_new (name, DG_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                parameter != G_TYPE_NONE ? 1 : 0, parameter);
}

static void
dg_document_class_init (DgDocumentClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  object_class->get_property = dg_document_get_property;
  object_class->set_property = dg_document_set_property;
  object_class->finalize = dg_document_finalize;

  const GParamFlags readable = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  const GParamFlags writable = readable | G_PARAM_WRITABLE | G_PARAM_EXPLICIT_NOTIFY;
  properties[PROP_DIFF] = g_param_spec_pointer ("diff", NULL, NULL, readable);
  properties[PROP_LOADING] = g_param_spec_boolean ("loading", NULL, NULL, FALSE, readable);
  properties[PROP_TITLE] = g_param_spec_string ("title", NULL, NULL, NULL, readable);
  properties[PROP_SELECTION] =
      g_param_spec_uint ("selection", NULL, NULL, 0, DG_NO_ID, DG_NO_ID, readable);
  properties[PROP_SEARCH] = g_param_spec_string ("search", NULL, NULL, "", writable);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  new_signal ("failed", G_TYPE_ERROR | G_SIGNAL_TYPE_STATIC_SCOPE);
  new_signal ("cancelled", G_TYPE_NONE);
  new_signal ("row-activated", G_TYPE_UINT);
  new_signal ("path-shown", G_TYPE_NONE);
  new_signal ("findings-refined", G_TYPE_NONE);
  new_signal ("finding-changed", G_TYPE_NONE);
  new_signal ("sources-changed", G_TYPE_NONE);
  new_signal ("message", G_TYPE_STRING);
}

static void
dg_document_init (DgDocument *self)
{
  g_autoptr (DgRequest) request = dg_request_new (NULL, NULL);
  self->selection = DG_NO_ID;
  set_current (self, dg_diff_state_new (request, NULL));
}
